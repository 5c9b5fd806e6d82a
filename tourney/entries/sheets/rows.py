"""Turns the cells of one row into a draft entry."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from engine.words import _, listed, ngettext
from tourney.entries.sheets.categories import Category, is_category, read_categories, size_named
from tourney.entries.sheets.cells import (
    EMAIL,
    FORMULA_ERROR,
    ROUNDED,
    ascii_digits,
    fold,
    is_nothing,
    is_yes,
    one_line,
    read_amount,
    read_phone,
    read_phones,
    read_whole,
    split_names,
    take_number,
)
from tourney.entries.sheets.people import read_consent, read_nation, read_sex
from tourney.entries.sheets.shapes import (
    ANSWER_MARK,
    NAME_PARTS,
    NAMING,
    ColumnRole,
    Draft,
    Reading,
    SheetColumn,
    SheetEntry,
    SheetOptions,
    SheetPlayer,
    Wording,
)
from tourney.entries.sheets.wordings import method_in, payment_in, status_in

_LONGEST_LABEL = 200


class RowReader:
    """Reads rows under one set of columns. `size` is how many players are expected, if that is known."""

    def __init__(
        self,
        columns: list[SheetColumn],
        size: int | None,
        options: SheetOptions,
        reading: Reading,
        birthdays: Mapping[str, str | None] | None = None,
    ) -> None:
        self.readers: dict[ColumnRole, Callable[[str], str | None]] = {
            ColumnRole.BORN_ON: (birthdays or {}).get,
            ColumnRole.SEX: read_sex,
            ColumnRole.NATION: read_nation,
            ColumnRole.CONSENT: read_consent,
        }
        self.columns, self.size, self.reading = columns, size, reading
        self.region, self.meanings = options.region, options.meanings
        self.labels: dict[int, str] = {}
        used: set[str] = set()
        for column in columns:
            label = column.header.removeprefix(ANSWER_MARK)[:_LONGEST_LABEL]
            label = label or _("Column %(letter)s", letter=column.letter)
            self.labels[column.number] = f"{label} ({column.letter})" if label in used else label
            used.add(label)
        self.club_each = any(column.role is ColumnRole.CLUB and column.player != 1 for column in columns)
        categories = [column for column in columns if column.role is ColumnRole.CATEGORY]
        self.tick_columns = sum(bool(size_named(column.header)) for column in categories)
        self.has_ids = any(column.role is ColumnRole.ID for column in columns)
        self.name_columns = len({column.player for column in columns if column.role in NAME_PARTS})

    def read(self, rows: list[int], cells: list[str], heading: str = "") -> list[Draft]:
        """One draft for each category that the row enters. `heading` is the category it stands under."""
        found: dict[ColumnRole, list[tuple[SheetColumn, str]]] = defaultdict(list)
        draft = Draft(SheetEntry(rows))
        for column, cell in zip(self.columns, cells, strict=False):
            if cell and FORMULA_ERROR.fullmatch(cell) and column.role is not ColumnRole.SKIP:
                reason = _(
                    "Column %(letter)s has a formula's error, %(text)s.", letter=column.letter, text=cell
                )
                if column.role in (*NAMING, ColumnRole.STATUS, ColumnRole.CATEGORY):
                    draft.doubt = reason + " " + _("Correct it in the sheet.")
                elif column.role is not ColumnRole.ANSWER:
                    draft.warn(reason + " " + _("It is left empty."))
            elif cell:
                found[column.role].append((column, cell))
        written = _categories_in(found[ColumnRole.CATEGORY]) or heading
        categories = read_categories(written) if written else ()
        if not written and self.tick_columns > 1:
            self.reading.hold(rows, _("It ticks no category. Tick one or leave the row out."))
            return []
        if written and not categories:
            for row in rows:
                self.reading.ignore(row, _("“%(sport)s” is another sport.", sport=one_line(written)))
            return []
        size = max((category.size or 0 for category in categories), default=0) or self.size
        self.read_players(draft, found, size)
        self.read_team(draft, found)
        self.read_payment(draft, found)
        if not categories:
            return [draft]
        return [_in_category(draft, category, alone=len(categories) == 1) for category in categories]

    def keep(self, draft: Draft, column: SheetColumn, cell: str) -> None:
        draft.entry.answers[self.labels[column.number]] = cell

    def ask(self, about: Literal["status", "payment"], cell: str) -> str | None:
        """List a wording for the organizer, and give their answer if there is one."""
        key = f"{about}:{fold(cell) or cell}"[:_LONGEST_LABEL]
        asked = self.reading.wordings.setdefault(
            key, Wording(key, one_line(cell), about, 0, self.meanings.get(key))
        )
        asked.rows += 1
        return asked.meaning

    def without_number(self, draft: Draft, one: SheetPlayer) -> None:
        """A number beside a name is never public."""
        one.name, number = take_number(one.name)
        is_like_a_phone = bool(re.fullmatch(r"\d{9,13}|.*[\s+].*", number))
        if number and (phone := read_phone(number, self.region)):
            one.phone = phone
        elif number and not self.has_ids and not is_like_a_phone:
            one.id = ascii_digits(number).upper()
        elif number:
            draft.entry.answers[_("Number beside %(name)s", name=one.name[:120])] = number
            if is_like_a_phone:
                draft.warn(_not_phones([number]))

    def read_players(
        self, draft: Draft, found: dict[ColumnRole, list[tuple[SheetColumn, str]]], size: int | None
    ) -> None:
        parts: dict[int, list[str]] = defaultdict(list)
        for role in NAME_PARTS:
            for column, cell in found[role]:
                if not is_nothing(cell):
                    parts[column.player or 1].append(cell)
        names = {player: " ".join(parts[player]) for player in sorted(parts)}
        together = [cell for _column, cell in found[ColumnRole.PLAYERS]]
        if together and len(names) < (size or max(2, self.name_columns)):
            listed_names = split_names(together[0], several=size != 1)
            known = {fold(name) for name in names.values()}
            if known <= set(map(fold, listed_names)):
                names = dict(enumerate(listed_names, 1))
            else:
                names = dict(enumerate([*names.values(), *listed_names], 1))
        elif len(names) == 1 and len(parts[only := next(iter(names))]) == 1:
            several = self.name_columns == 1 and (size or 1) > 1 and not found[ColumnRole.PARTNER_ID]
            names = dict(enumerate(split_names(names[only], several=several), only))
        players = {
            place: SheetPlayer(one_line(name)) for place, name in names.items() if not is_nothing(name)
        }
        for one in players.values():
            self.without_number(draft, one)
        draft.entry.players = list(players.values())
        clubs = {
            column.player: one_line(cell) for column, cell in found[ColumnRole.CLUB] if not is_nothing(cell)
        }
        for place, one in players.items():
            one.club = clubs.get(place if self.club_each else 1)
        self.share_phones(draft, found[ColumnRole.PHONE], players)
        for role, read in self.readers.items():
            for column, cell in found[role]:
                if (owner := players.get(column.player or 1)) and (value := read(cell)):
                    setattr(owner, role, value)
                    continue
                self.keep(draft, column, cell)
                if owner and not is_nothing(cell):
                    draft.warn(_("“%(text)s” was not understood, so it is kept as a note.", text=cell))
        for column, cell in found[ColumnRole.EMAIL] + found[ColumnRole.ID]:
            player = players.get(column.player or 1)
            if is_nothing(cell):
                continue
            if player is None:
                self.keep(draft, column, cell)
                draft.partner_id = draft.partner_id or cell
            elif column.role is ColumnRole.ID:
                _share_ids(cell, player, draft.entry.players)
            elif addresses := EMAIL.findall(cell):
                player.email = addresses[0].lower()
            else:
                self.keep(draft, column, cell)
                draft.warn(_("“%(text)s” is not an email address. It is kept as a note.", text=cell))

    def share_phones(
        self, draft: Draft, cells: list[tuple[SheetColumn, str]], players: dict[int, SheetPlayer]
    ) -> None:
        bad = []
        for column, cell in cells:
            if is_nothing(cell) and not fold(cell).startswith("same"):
                continue
            phones = read_phones(cell, self.region)
            owners = [players.get(place) for place, _phone in enumerate(phones, column.player or 1)]
            for owner, phone in zip(owners, phones, strict=True):
                if owner and phone and (owner is owners[0] or len(cells) == 1):
                    owner.phone = phone
                else:
                    self.keep(draft, column, cell)
            if not any(phones):
                bad.append(one_line(cell))
        if bad:
            draft.warn(_not_phones(bad))

    def read_team(self, draft: Draft, found: dict[ColumnRole, list[tuple[SheetColumn, str]]]) -> None:
        entry = draft.entry
        entry.name = next(
            (one_line(cell) for _column, cell in found[ColumnRole.TEAM] if _is_name(cell)), None
        )
        entry.club = _first(found[ColumnRole.CLUB])
        draft.team_id = _first(found[ColumnRole.TEAM_ID])
        draft.partner_id = _first(found[ColumnRole.PARTNER_ID]) or draft.partner_id
        for column, cell in found[ColumnRole.STATUS]:
            entry.status = status_in(cell) or self.ask("status", cell)
            if not status_in(cell):
                self.keep(draft, column, cell)
            if entry.status is None:
                draft.doubt = _("The status “%(text)s” is not clear. Say what it means.", text=one_line(cell))
        for column, cell in found[ColumnRole.ANSWER]:
            self.keep(draft, column, cell)
        for _column, cell in found[ColumnRole.SEED]:
            entry.seed = read_whole(cell) or None
            if entry.seed is None and not is_nothing(cell) and fold(cell) != "unseeded":
                draft.warn(_("The seed “%(text)s” is not a whole number, so it is left empty.", text=cell))
        for _column, cell in found[ColumnRole.RATING]:
            entry.rating = read_whole(cell)
            if entry.rating is None and fold(cell):
                draft.warn(_("The rating “%(text)s” is not a whole number, so it is left empty.", text=cell))

    def read_payment(self, draft: Draft, found: dict[ColumnRole, list[tuple[SheetColumn, str]]]) -> None:
        entry, unpaid = draft.entry, False
        for column, cell in found[ColumnRole.PAID]:
            said = payment_in(cell)
            if said is None:
                self.keep(draft, column, cell)
                meaning = self.ask("payment", cell)
                said = meaning == "paid" and (read_amount(cell) or True)
                if meaning is None:
                    message = _(
                        "“%(text)s” does not plainly say what was paid, so it counts as unpaid.", text=cell
                    )
                    draft.warn(message)
            unpaid = unpaid or said is False
            if said is True:
                entry.says_paid = True
            elif said:
                entry.amount = said
        if unpaid:
            entry.amount = None
        entry.says_paid = not unpaid and (entry.says_paid or bool(entry.amount))
        for column, cell in found[ColumnRole.REFERENCE]:
            reference = ascii_digits(one_line(cell)).removesuffix(".0")
            if ROUNDED.fullmatch(reference):
                self.keep(draft, column, cell)
                draft.warn(
                    _("A spreadsheet has rounded the reference to %(text)s. Ask for it again.", text=cell)
                )
            elif sum(map(str.isdecimal, reference)) >= 3:
                entry.payment_ref = re.sub(r"(?<=\d) (?=\d)", "", reference)
            elif not is_nothing(cell):
                self.keep(draft, column, cell)
        for column, cell in found[ColumnRole.METHOD] + found[ColumnRole.PAID]:
            entry.method = entry.method or method_in(cell)
            if column.role is ColumnRole.METHOD and not method_in(cell) and not is_nothing(cell):
                self.keep(draft, column, cell)


def _categories_in(cells: list[tuple[SheetColumn, str]]) -> str:
    """A cell names categories, ticks the one in its header, or qualifies them all, as "Under 18" does."""
    entered, qualifiers = [], []
    for column, cell in cells:
        size, named = size_named(column.header), read_categories(cell)
        if any(category.size for category in named):
            entered += [category.name for category in named]
        elif size and (is_yes(cell) or fold(cell) in ("1", "x")):
            entered.append(column.header if is_category(column.header) else ("Singles", "Doubles")[size - 1])
        elif not size and not is_nothing(cell):
            qualifiers.append(cell)
    return ", ".join(" ".join([*qualifiers, one]) for one in entered) or " ".join(qualifiers)


def _is_name(team: str) -> bool:
    """A team may be called "X", "Solo" or "🎯", which no player is."""
    return fold(team) not in ("na", "n a", "nil", "none") and bool(team.strip("-–—.?"))


def _first(cells: Iterable[tuple[SheetColumn, str]]) -> str | None:
    return next((one_line(cell) for _column, cell in cells if not is_nothing(cell)), None)


def _share_ids(cell: str, owner: SheetPlayer, players: list[SheetPlayer]) -> None:
    ids = [part.strip() for part in re.split(r"[,&\n]", ascii_digits(cell).upper())]
    if len(ids) == len(players) > 1:
        for player, written in zip(players, ids, strict=True):
            player.id = written or None
    else:
        owner.id = one_line(ascii_digits(cell).upper()).removesuffix(".0")


def _in_category(draft: Draft, category: Category, *, alone: bool) -> Draft:
    entry = replace(draft.entry, category=category.key, category_name=category.name)
    if alone:
        return replace(draft, entry=entry, size=category.size)
    players = entry.players[:1] if category.size == 1 else entry.players
    entry = replace(entry, rows=[*entry.rows], players=[*map(replace, players)], answers={**entry.answers})
    if category.size == 1:
        entry.name = None
    # What the row paid is claimed once, with its first category.
    draft.entry.says_paid = draft.entry.says_paid and not draft.entry.amount
    draft.entry.amount = draft.entry.payment_ref = None
    partner_id = None if category.size == 1 else draft.partner_id
    return replace(draft, entry=entry, size=category.size, partner_id=partner_id, warnings=[*draft.warnings])


def _not_phones(texts: list[str]) -> str:
    return ngettext(
        "%(texts)s is not a phone number. It is kept as a note; ask for the right one.",
        "%(texts)s are not phone numbers. They are kept as notes; ask for the right ones.",
        len(texts),
        texts=listed([_("“%(text)s”", text=text) for text in texts]),
    )
