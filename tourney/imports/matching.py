"""Knowing a sheet's rows again among the entries, by what has not changed in them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from tourney.entries.recognition import are_told_apart, codes_differ
from tourney.entries.sheets import SheetEntry, SheetPlayer, id_key
from tourney.entries.tables import LightPlayer, Player, Source, Status, name_key

_MOST_SHARING = 8
"""What more entries than this have in common, such as a coach's phone, says nothing about any."""


@dataclass
class Entered:
    """An entry as it stands."""

    id: str
    competition_id: str
    name: str
    team_name: str | None
    seed: int | None
    status: Status
    answers: dict[str, str]
    source: Source | None
    source_key: str | None
    players: list[LightPlayer]

    @property
    def as_written(self) -> list[LightPlayer]:
        """Its players as its row last had them."""
        if self.source is None:
            return []
        return [
            written(one, id) for one, id in zip(self.source.row.players, self.source.player_ids, strict=True)
        ]


@dataclass
class Row:
    entry: SheetEntry
    players: list[LightPlayer]
    entered: Entered | None = None


def written(player: SheetPlayer, id: str) -> LightPlayer:
    return LightPlayer(
        id=id,
        name=player.name,
        name_key=name_key(player.name),
        club=player.club or "",
        phone=player.phone or "",
        email=player.email or "",
        code=player.id or "",
        born_on=player.born_on or "",
        sex=player.sex or "",
        nation=player.nation or "",
        consent=player.consent or "",
    )


def is_same_person(one: Player | LightPlayer, other: LightPlayer) -> bool:
    """Within one entry, where a name that is respelt, completed or turned round is not someone else's."""
    if one.name_key == other.name_key:
        return True
    if one.code and other.code:
        return (
            not codes_differ(one, other) and SequenceMatcher(None, one.name_key, other.name_key).ratio() > 0.5
        )
    fewer, more = sorted((one.name_key.split(), other.name_key.split()), key=len)
    return all(any(_is_same_word(word, full) for full in more) for word in fewer) and max(map(len, fewer)) > 1


def _is_same_word(one: str, other: str) -> bool:
    is_initial = min(len(one), len(other)) == 1
    return one[0] == other[0] and (is_initial or SequenceMatcher(None, one, other).ratio() > 0.8)


def match_rows(rows: Sequence[Row], entries: Sequence[Entered]) -> None:
    """Give each row of one competition its entry, if it has one. The surest pairs are made first."""
    free = {entry.id: entry for entry in entries}

    def pair(row: Row, entry: Entered) -> None:
        if row.entered is None and entry.id in free:
            row.entered = free.pop(entry.id)

    by_names: dict[str | None, dict[str, Entered]] = defaultdict(dict)
    for entry in sorted(entries, key=lambda entry: entry.source is None):
        for key in (_names(entry.as_written), entry.source_key, _names(entry.players)):
            by_names[key][entry.id] = entry
    # Of two namesakes, each row first takes the one whose details it has.
    for is_another in (_differs, _is_namesake):
        for row in (row for row in rows if row.entered is None):
            named = by_names[_names(row.players)]
            if same := next(
                (one for one in named.values() if one.id in free and not is_another(row, one)), None
            ):
                pair(row, named.pop(same.id))

    by_mark: dict[Hashable, list[Entered]] = defaultdict(list)
    for entry in free.values():
        for mark in set(_marks(entry.source.row, entry.as_written)) if entry.source else ():
            by_mark[mark].append(entry)
    sheets = {row.entered.source.sheet for row in rows if row.entered and row.entered.source}
    found = []
    for row in (row for row in rows if row.entered is None):
        shared: dict[str, Counter[str]] = defaultdict(Counter)
        for kind, value in set(_marks(row.entry, row.players)):
            for entry in sharing if len(sharing := by_mark[kind, value]) <= _MOST_SHARING else ():
                shared[entry.id][kind] += 1
        found += [(_likeness(row, free[id], kinds, sheets), row, free[id]) for id, kinds in shared.items()]
    for likeness, row, entry in sorted(found, key=lambda one: -one[0]):
        if likeness >= 1.5:
            pair(row, entry)


def _names(players: Sequence[LightPlayer]) -> str:
    return "|".join(sorted(player.name_key for player in players))


def _differs(row: Row, entry: Entered) -> bool:
    return len(row.players) == 1 and are_told_apart(row.players[0], (entry.as_written or entry.players)[0])


def _is_namesake(row: Row, entry: Entered) -> bool:
    one, other = row.players[0], (entry.as_written or entry.players)[0]
    phones_differ = len({one.phone, other.phone} - {""}) > 1
    return (
        len(row.players) == 1
        and one.name_key == other.name_key
        and (codes_differ(one, other) or phones_differ)
    )


def _marks(row: SheetEntry, players: Sequence[LightPlayer]) -> Iterator[tuple[str, str]]:
    marks = [("sent", row.sent), ("team", row.name and name_key(row.name)), ("reference", row.payment_ref)]
    for one in players:
        marks += [("way", one.phone), ("way", one.email), ("code", id_key(one.code)), ("name", one.name_key)]
        marks += [("word", word) for word in one.name_key.split()]
    return ((kind, value) for kind, value in marks if value)


def _likeness(row: Row, entry: Entered, shared: Counter[str], sheets: set[str]) -> float:
    """From 1.5 it is the same entry. That takes two signs, and a family's phone and email are only one."""
    staying = [(new, old) for new in row.players for old in entry.as_written if is_same_person(new, old)]
    people = sum(not codes_differ(new, old) for new, old in staying)
    others = shared["sent"] + shared["team"] + shared["reference"] + bool(shared["way"]) + shared["code"]
    if not people and not (shared["sent"] or shared["team"]):
        return 0
    is_the_same_sheet = entry.source is not None and entry.source.sheet in sheets
    surer = (shared["sent"] + shared["team"]) / 10  # When partners change places, the row keeps these.
    return people + others + surer + (0.5 if people and is_the_same_sheet else 0)
