"""Keeping tables and people free for the matches that are fixed to a time."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from engine.floor.lengths import usual_length
from engine.floor.state import Floor, Pending, Round


class Bookings:
    """The fixed matches, ranked by their times. A `start` is in minutes from now.

    A match gives way only to those ranked before it, and has the rank of any fixed match that waits for it.
    So the first fixed match can always be reached, and no two hold each other up.
    """

    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        matches = floor.ahead or floor.pending
        self.times = {one.id: max(one.at, one.not_before or one.at) for one in matches if one.at}
        fixed = sorted(
            (one for one in matches if one.at), key=lambda one: (self.times[one.id], not one.table)
        )
        self.named_tables = {one.table for one in matches if one.table}
        self._awaited_tables = {one.table for one in matches if one.table and not one.at}
        self._turns = {one.id: turn for turn, one in enumerate(fixed)}
        self._ranks = _ranks(fixed, matches)
        self._lengths: dict[tuple[str, float], float] = {}
        self._of_person: dict[str, list[str]] = {}
        self._of_table: dict[str | None, list[str]] = {}
        for match in fixed:
            self._of_table.setdefault(match.table, []).append(match.id)
            for person in match.people:
                self._of_person.setdefault(person, []).append(match.id)

    def turn(self, match: Pending) -> int:
        """Fixed matches go first, and all the others are level."""
        return self._turns.get(match.id, len(self._turns))

    def release(self, match: Pending) -> None:
        """It has been called, so nothing need be kept for it."""
        if self.times.pop(match.id, None):
            for ids in (self._of_table[match.table], *(self._of_person[one] for one in match.people)):
                ids.remove(match.id)

    def own_table(self, match: Pending) -> str | None:
        """A match whose table is out of use plays at any other."""
        return None if match.table in self.floor.out_of_use else match.table

    def kept_people(self, match: Pending, start: float = 0) -> dict[str, datetime]:
        """Those who would not be back and rested for a fixed match, with its time."""
        return {
            person: self.times[ids[0]]
            for person in match.people
            if (ids := self._of_person.get(person))
            and self._gives_way(match, ids[0])
            and start + self.floor.rest > self._latest_start(match, ids[0])
        }

    def last_starts(self, match: Pending) -> dict[str, float]:
        """For each table that is being kept, the last start at which this match would be over in time."""
        return {
            table: self._latest_start(match, ids[0])
            for table, ids in self._of_table.items()
            if table and ids and ids[0] != match.id
        }

    def table_for(self, match: Pending, free: Iterable[str], start: float = 0) -> str | None:
        """The first of the free tables that it may have, leaving till last those that others want."""
        own, second_best = self.own_table(match), None
        for table in free:
            if own and table != own:
                continue
            ids = self._of_table.get(table)
            if ids and start > self._latest_start(match, ids[0]):
                if self._gives_way(match, ids[0]):
                    continue
            elif table not in self._awaited_tables:
                return table
            second_best = second_best or table
        return second_best

    def kept_until(self, tables: Iterable[str]) -> datetime | None:
        """The first time for which any of these tables is kept."""
        return min((self.times[ids[0]] for one in tables if (ids := self._of_table.get(one))), default=None)

    def _gives_way(self, match: Pending, fixed: str) -> bool:
        return self._ranks[fixed] < self._ranks.get(match.id, len(self._turns))

    def _latest_start(self, match: Pending, fixed: str) -> float:
        kind = (match.kind, match.minutes)
        if kind not in self._lengths:
            self._lengths[kind] = usual_length(self.floor, match)
        return (self.times[fixed].timestamp() - self.floor.now.timestamp()) / 60 - self._lengths[kind]


def _ranks(fixed: Sequence[Pending], matches: Sequence[Pending]) -> dict[str, int]:
    """For each match, the place in `fixed` of the first that cannot start without it."""
    by_id = {match.id: match for match in matches}
    rounds: dict[Round, list[Pending]] = {}
    for match in matches:
        if match.round:
            rounds.setdefault(match.round, []).append(match)
    ranks: dict[str, int] = {}
    for rank, first in enumerate(fixed):
        needed = [first]
        while needed:
            match = needed.pop()
            if match.id in ranks:
                continue
            ranks[match.id] = rank
            needed += [by_id[id] for id in match.after if id in by_id]
            if own := match.round:
                for earlier in [one for one in rounds if one.series == own.series and one < own]:
                    needed += rounds.pop(earlier)
    return ranks
