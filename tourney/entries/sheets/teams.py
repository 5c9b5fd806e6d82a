"""Makes whole teams: joins the rows of a sheet that has one for each person, and holds what is short."""

import re
from collections import Counter, defaultdict

from msgspec.structs import replace

from engine.words import _, ngettext
from tourney.entries.sheets.cells import fold, id_key
from tourney.entries.sheets.headers import understand
from tourney.entries.sheets.shapes import NAME_PARTS, ColumnRole, Draft, Reading, RowRemark, SheetColumn

LONGEST_NAME = 120
_LARGEST_GUESSED_SQUAD = 8
_LETTER = re.compile(r"(team |pair )?([a-z]|[ivx]{2,3}|\d\d?)( team)?")
_SHARED_CHOICES = frozenset({"slot", "session", "day", "time", "timing", "venue", "availability"})


def make_teams(drafts: list[Draft], reading: Reading) -> list[Draft]:
    _put_clubs_before_letters(drafts)
    if any(column.role is ColumnRole.PARTNER_ID for column in reading.columns):
        drafts = _by_partner_id(drafts, reading)
    else:
        _name_partners(drafts, reading)
        if _slots(reading) == 1 and all(len(draft.entry.players) <= 1 for draft in drafts):
            drafts = _by_team(drafts, reading)
    unsized = [draft for draft in drafts if draft.size is None]
    guessed = reading.team_size is None
    if guessed and unsized:
        reading.team_size = _usual_size(unsized, reading)
        reading.notes.append(
            ngettext(
                "Judging by the sheet, an entry has %(num)s player.",
                "Judging by the sheet, an entry has %(num)s players.",
                reading.team_size,
            )
        )
    whole = []
    for draft in drafts:
        size = draft.size or reading.team_size or 1
        # Squads differ in their reserves, so a guessed size is no reason to hold one.
        if guessed and size > 2 and len(draft.entry.players) > 1:
            size = len(draft.entry.players)
        if reason := draft.doubt or _fault(draft, size):
            reading.hold(draft.entry.rows, reason)
        else:
            whole.append(draft)
    return whole


def _put_clubs_before_letters(drafts: list[Draft]) -> None:
    """Each club has its own team A, and a letter alone names nobody. A merged cell gives the club once."""
    club = None
    lettered = [draft.entry for draft in drafts if _LETTER.fullmatch(fold(draft.entry.name or ""))]
    if len(lettered) * 2 > sum(bool(draft.entry.name) for draft in drafts):
        for entry in lettered:
            if club := entry.club or club:
                entry.name = f"{club} {entry.name}"


def _by_club(group: list[Draft], size: int | None) -> dict[str, list[Draft]]:
    """The teams of several clubs that share a name or a number. Empty if the rows are one team."""
    parts = defaultdict(list)
    for draft in group:
        parts[fold(draft.entry.club or "")].append(draft)
    sizes = set(map(len, parts.values()))
    return parts if sizes == {size or max(2, *sizes)} else {}


def _slots(reading: Reading) -> int:
    players = {column.player for column in reading.columns if column.role in NAME_PARTS}
    return len(players) or int(any(column.role is ColumnRole.PLAYERS for column in reading.columns))


def _usual_size(drafts: list[Draft], reading: Reading) -> int:
    counts = Counter(len(draft.entry.players) for draft in drafts if draft.entry.players)
    names = [column for column in reading.columns if column.role in NAME_PARTS and column.samples]
    if max(counts, default=0) == 1 and names and all(_is_partner(column) for column in names):
        return 2
    if _slots(reading) > 1 and max(counts, default=0) > 1:
        del counts[1]
    return max(counts, key=lambda size: (counts[size], size == 2, size), default=1)


def _is_partner(column: SheetColumn) -> bool:
    hint = understand(column.header)
    return hint.number == 2 or hint.who == "partner"


def _fault(draft: Draft, size: int) -> str | None:
    entry = draft.entry
    names = [player.name for player in entry.players]
    if any(len(name) > LONGEST_NAME for name in (*names, entry.name or "")):
        return _("A name is longer than %(limit)s characters. Shorten it.", limit=LONGEST_NAME)
    if not names:
        return _("It names no player. Add the names or leave the row out.")
    for name in names:
        if not any(map(str.isalpha, name)) or "://" in name or "@" in name[1:].replace(" @", ""):
            return _("“%(text)s” is not a name. Check that the cells are in the right columns.", text=name)
    if len(names) < size:
        return ngettext(
            "%(team)s has one player, and needs %(size)s. Add the missing partner or leave the row out.",
            "%(team)s has %(num)s players, and needs %(size)s. Add the rest or leave the row out.",
            len(names),
            team=entry.title,
            size=size,
        )
    if len(names) > size:
        return _(
            "%(team)s has %(count)s players, and an entry has %(size)s. Remove the others or split the row.",
            team=entry.title,
            count=len(names),
            size=size,
        )
    ids = [id_key(player.id) for player in entry.players if player.id]
    if len(set(ids)) < len(ids):
        return _("Two players of %(team)s have the same ID. Correct one of them.", team=entry.title)
    phones = [(fold(player.name), player.phone) for player in entry.players if player.phone and not player.id]
    if len(set(phones)) < len(phones):
        return _("It names one person twice. Correct one of the names.")
    return None


def _join(first: Draft, other: Draft) -> None:
    entry, more = first.entry, other.entry
    entry.rows += more.rows
    entry.players += more.players
    first.warnings += other.warnings
    first.doubt = first.doubt or other.doubt
    one_payment = entry.payment_ref is not None and entry.payment_ref == more.payment_ref
    if more.amount and not one_payment:
        entry.amount = (entry.amount or 0) + more.amount
    entry.says_paid = entry.says_paid or more.says_paid
    if more.payment_ref and entry.payment_ref and not one_payment:
        entry.answers[_("Second payment reference")] = more.payment_ref
    for field in ("name", "club", "seed", "rating", "method", "payment_ref"):
        setattr(entry, field, getattr(entry, field) or getattr(more, field))
    if entry.status in (None, "accepted"):
        entry.status = more.status or entry.status
    for question, answer in more.answers.items():
        given = entry.answers.setdefault(question, answer)
        if fold(given) == fold(answer):
            continue
        entry.answers[question] = f"{given} / {answer}"
        if _SHARED_CHOICES.intersection(fold(question).split()):
            reason = _(
                "The partners differ on %(question)s: “%(one)s” and “%(other)s”. Ask which is right.",
                question=question,
                one=given,
                other=answer,
            )
            first.warnings.append(RowRemark(other.row, reason))


def _by_team(drafts: list[Draft], reading: Reading) -> list[Draft]:
    """Rows that share a team's name or number. A merged cell gives it only in the first of them."""
    groups: dict[object, list[Draft]] = defaultdict(list)
    key: object = None
    last_row = 0
    for draft in drafts:
        entry = draft.entry
        size = draft.size or reading.team_size
        team = draft.team_id or entry.name
        if size == 1:
            key = None
        elif team:
            key = (entry.category or "", fold(team) or team)
        elif key and (draft.row != last_row + 1 or sum(len(d.entry.players) for d in groups[key]) == size):
            key = None
        groups[key or draft.row].append(draft)
        last_row = draft.row
    for key, group in list(groups.items()):
        if len(by_club := _by_club(group, group[0].size or reading.team_size)) > 1:
            del groups[key]
            groups |= {(key, club): part for club, part in by_club.items()}
    sizes = [len(group) for group in groups.values() if not (group[0].size or reading.team_size)]
    guess_teams = sum(1 < size <= _LARGEST_GUESSED_SQUAD for size in sizes) * 2 > len(sizes)
    teams = []
    for first, *others in groups.values():
        teams.append(first)
        if first.size or reading.team_size or guess_teams:
            for other in others:
                _join(first, other)
        else:
            teams += others
    if len(teams) < len(drafts):
        reading.notes.append(_("Each row is one person, and the rows of a team were joined."))
    return sorted(teams, key=lambda draft: draft.row)


def _by_partner_id(drafts: list[Draft], reading: Reading) -> list[Draft]:
    reading.notes.append(_("Each row is one person, and partners were joined by their IDs."))
    people: dict[tuple[str | None, str], Draft] = {}
    teams = []
    for draft in drafts:
        own = _own_id(draft)
        if not own or (draft.size or reading.team_size) == 1:
            teams.append(draft)
            continue
        if earlier := people.get((draft.entry.category, own)):
            reading.ignore(earlier.row, _("Row %(row)s replaces it, with the same ID.", row=draft.row))
        people[draft.entry.category, own] = draft
    anywhere = set(map(_own_id, drafts))
    named = {
        (draft.entry.category, id_key(draft.partner_id or ""), own) for (_c, own), draft in people.items()
    }
    taken: set[int] = set()
    # Those who name a partner go first, so that a partner who left the box empty is still free.
    for (category, own), draft in sorted(people.items(), key=lambda item: not item[1].partner_id):
        if id(draft) in taken:
            continue
        wanted = id_key(draft.partner_id or "")
        partner = people.get((category, wanted))
        if not wanted:
            teams.append(draft)
        elif partner is None or partner is draft:
            reading.hold(
                draft.entry.rows, _no_partner(draft, itself=partner is draft, known=wanted in anywhere)
            )
        elif id(partner) in taken or (partner.partner_id and (category, own, wanted) not in named):
            reason = _("The partner in row %(row)s plays with someone else. Ask them both.", row=partner.row)
            reading.hold(draft.entry.rows, reason)
        else:
            if not partner.partner_id:
                partner.warn(_("It names no partner, but row %(row)s names this player.", row=draft.row))
            taken |= {id(draft), id(partner)}
            first, second = sorted((draft, partner), key=lambda one: one.row)
            _join(first, second)
            teams.append(first)
    return sorted(teams, key=lambda draft: draft.row)


def _name_partners(drafts: list[Draft], reading: Reading) -> None:
    """A row that gives only its partner's ID or email takes the name from the row that has it."""
    wanting = [
        draft
        for draft in drafts
        if draft.partner_id and len(draft.entry.players) == 1 and (draft.size or reading.team_size) != 1
    ]
    everyone = [player for draft in drafts for player in draft.entry.players] if wanting else []
    known = {id_key(mark): player for player in everyone for mark in (player.id, player.email) if mark}
    for draft in wanting:
        partner = known.get(id_key(draft.partner_id or ""))
        if partner and partner not in draft.entry.players:
            draft.entry.players.append(replace(partner))


def _own_id(draft: Draft) -> str:
    return id_key("".join(player.id or "" for player in draft.entry.players[:1]))


def _no_partner(draft: Draft, *, itself: bool, known: bool) -> str:
    if itself:
        return _("The partner's ID is the player's own. Put in the partner's.")
    if known:
        return _(
            "Partner %(id)s has no row in this category. Add one or correct the ID.", id=draft.partner_id
        )
    return _("Partner %(id)s is not in the sheet. Add their row or correct the ID.", id=draft.partner_id)
