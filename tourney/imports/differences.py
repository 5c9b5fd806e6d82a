"""What a row would change in its entry. A cell that is as it was, or empty, changes nothing."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from engine.words import N_, _
from tourney.entries.places import STATUS_WORDS
from tourney.entries.sheets import SheetEntry
from tourney.entries.tables import Change, LightPlayer
from tourney.imports.matching import Entered, Row, is_same_person

_DETAILS = {
    "name": N_("Name"),
    "phone": N_("Phone"),
    "email": N_("Email"),
    "code": N_("ID or roll number"),
    "club": N_("Club"),
    "born_on": N_("Birth date"),
    "sex": N_("Sex"),
    "nation": N_("Nation"),
    "consent": N_("Consent to be named"),
}
Seat = tuple[LightPlayer | None, LightPlayer | None, LightPlayer | None]
"""One player of an entry: in the row now, in the row before, and in the entry."""


def answers_of(row: SheetEntry) -> dict[str, str]:
    # The seeding page looks for this label, so it is the same in every language.
    return row.answers | ({} if row.rating is None else {"Rating": str(row.rating)})


def seats(row: Row, entry: Entered) -> list[Seat]:
    """Those of the row come first, in its order."""
    members = {player.id: player for player in entry.players}
    pairs = _paired(row.players, entry.as_written)
    own = [members.pop(old.id, None) if old else None for _new, old in pairs]
    # Whoever the desk has brought in takes the seat of someone whom it took out.
    vacant = [place for place, player in enumerate(own) if player is None]
    wanting = [pairs[place][0] or pairs[place][1] for place in vacant]
    for place, (_wanted, member) in zip(
        vacant, _paired([*filter(None, wanting)], [*members.values()]), strict=False
    ):
        own[place] = member
    return [(new, old, member) for (new, old), member in zip(pairs, own, strict=True)]


def _paired(
    these: list[LightPlayer], those: list[LightPlayer]
) -> list[tuple[LightPlayer | None, LightPlayer | None]]:
    """Each with the same person if there is one, and the rest in order."""
    rest = list(those)
    found: dict[int, LightPlayer] = {}
    for is_same in (lambda one, other: one.name_key == other.name_key, is_same_person):
        for place, one in enumerate(these):
            if place not in found and (same := next((other for other in rest if is_same(one, other)), None)):
                found[place] = rest.pop(rest.index(same))
    others = [found.get(place) or (rest.pop(0) if rest else None) for place in range(len(these))]
    return list(zip_longest(these, others + rest))


def differences(row: Row, entry: Entered) -> list[Change]:
    new, old = row.entry, entry.source.row if entry.source else SheetEntry([])
    was_asked, status = answers_of(old), old.status or ("accepted" if entry.source else None)
    changes = [
        *_change("name", _("Team name"), old.name, entry.team_name, new.name),
        *(change for seat in seats(row, entry) for change in _of_player(*seat)),
        *_change("seed", _("Seed"), old.seed, entry.seed, new.seed),
        *_change("status", _("Status"), status, entry.status, new.status),
    ]
    for label, answer in answers_of(new).items():
        changes += _change(
            "answer", label, was_asked.get(label), entry.answers.get(label), answer, subject=label
        )
    for number, change in enumerate(changes):
        change.key = f"{entry.id}-{number}"
    return changes


def in_words(change: Change, value: str) -> str:
    statuses: dict[str, str] = {status: _(words) for status, words in STATUS_WORDS.items()}
    return statuses[value] if change.what == "status" else value


def needs_an_organizer(change: Change) -> bool:
    is_leaving = change.what == "status" and {change.old, change.new} & {"withdrawn", "disqualified"}
    return change.what == "seed" or bool(is_leaving)


def _change(what: Any, label: str, was: object, now: object, new: object, **more: Any) -> Iterator[Change]:
    if new and new not in (was, now):
        yield Change("", what, label, str(now or ""), str(new), bool(now or was) and now != was, **more)


def _of_player(
    new: LightPlayer | None, old: LightPlayer | None, member: LightPlayer | None
) -> Iterator[Change]:
    is_the_sheets = bool(old and member and old.id == member.id)
    is_as_before = bool(new and old and is_same_person(new, old))
    if new and member and ((is_as_before and is_the_sheets) or is_same_person(new, member)):
        for detail, label in _DETAILS.items():
            was, now = getattr(old, detail) if is_as_before else None, getattr(member, detail)
            title = _("%(what)s of %(name)s", what=_(label), name=member.name)
            yield from _change(
                "detail", title, was, now, getattr(new, detail), subject=detail, leaving=member
            )
    elif not is_as_before and (new or member):
        before, after = (player.name if player else "" for player in (member, new))
        yield Change(
            "", "player", _("Player"), before, after, bool(member) and not is_the_sheets, "", member, new
        )
