"""The queue: the matches to call now, and why each of the others waits."""

from datetime import UTC, datetime, timedelta
from math import inf
from typing import Literal

from msgspec import Struct

from engine.floor.bookings import Bookings
from engine.floor.rotation import give_tables
from engine.floor.state import Floor, Pending

WaitReason = Literal[
    "result",
    "people",
    "round",
    "not_before",
    "rest",
    "hours",
    "table",
    "out_of_use",
    "fixed",
    "kept",
    "own_table",
]


class Wait(Struct, frozen=True):
    """Why a match cannot go.

    | `reason`     | It waits for                                                     |
    |--------------|------------------------------------------------------------------|
    | `result`     | the `matches` that send it players                               |
    | `people`     | these `people`, who are in these other `matches`                 |
    | `round`      | the `matches` left in an earlier round                           |
    | `not_before` | the time `until`                                                 |
    | `rest`       | these `people`, who are resting `until`                          |
    | `hours`      | play to open at `until`, which is None after the last day        |
    | `table`      | a table to come free                                             |
    | `out_of_use` | a table to be put back in use, since all have been taken out     |
    | `fixed`      | the time `until`, to which it is fixed                           |
    | `kept`       | a fixed match, which needs these `people` or else the free table |
    | `own_table`  | the table to which it is fixed                                   |
    """

    reason: WaitReason
    people: tuple[str, ...] = ()
    matches: tuple[str, ...] = ()
    until: datetime | None = None


class Queue(Struct, frozen=True):
    """The table for each match that goes now, and the wait of every other; both by match, in turn."""

    calls: dict[str, str]
    waits: dict[str, Wait]


def queue(floor: Floor) -> Queue:
    """Fill the free tables with the first matches that can go, never calling a person twice."""
    obstacles = _Obstacles(floor)
    free = floor.free_tables()
    no_table = Wait("table" if floor.in_use() else "out_of_use")
    bookings = obstacles.bookings
    going: list[Pending] = []
    calls, waits = {}, {}
    for match in sorted(floor.pending, key=obstacles.turn):
        if wait := obstacles.wait(match):
            waits[match.id] = wait
        elif table := bookings.table_for(match, free):
            going.append(match)
            calls[match.id] = table
            free.remove(table)
            obstacles.busy.update(dict.fromkeys(match.people, match.id))
        else:
            waits[match.id] = obstacles.wait_for_a_table(match, free) or no_table
    # A table that some match is fixed to stays out of the rotation.
    moving = [match for match in going if calls[match.id] not in bookings.named_tables]
    tables = [table for table in floor.free_tables() if table not in bookings.named_tables]
    return Queue(calls | give_tables(moving, tables, floor.visits), waits)


def holds(floor: Floor) -> dict[str, Wait]:
    """What stands in the way of calling each match by hand. One that any table would do for is left out."""
    obstacles, free = _Obstacles(floor), floor.free_tables()
    return {
        match.id: wait
        for match in floor.pending
        if (wait := obstacles.wait(match) or obstacles.wait_for_a_table(match, free))
    }


def best_table(floor: Floor, match: Pending) -> str:
    """The free table for a match that is called by hand, whatever it was waiting for. There must be one."""
    bookings, free = Bookings(floor), floor.free_tables()
    table = bookings.table_for(match, free) or (match.table if match.table in free else None)
    others = [one for one in free if one not in bookings.named_tables]
    if table in bookings.named_tables:
        return table
    return give_tables([match], others or free, floor.visits)[match.id]


class _Obstacles:
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.bookings = Bookings(floor)
        self.busy = {person: now.match.id for now in floor.playing for person in now.match.people}
        opens = floor.opens()
        self.closed = None if opens == floor.now else Wait("hours", until=opens)
        rest = timedelta(minutes=floor.rest)
        rested = ((person, finish.astimezone(UTC) + rest) for person, finish in floor.last_finish.items())
        self.resting = {person: until for person, until in rested if until > floor.now}
        unfinished = floor.unfinished()
        self.unfinished = {match.id for match in unfinished}
        rounds: dict[str, dict[int, list[str]]] = {}
        for match in unfinished:
            if match.round:
                rounds.setdefault(match.round.series, {}).setdefault(match.round.number, []).append(match.id)
        self.present_round = {
            series: (min(left), Wait("round", matches=tuple(left[min(left)])))
            for series, left in rounds.items()
        }

    def turn(self, match: Pending) -> float:
        """A fixed match goes first once its time has come."""
        return self.bookings.turn(match) if match.at and match.at <= self.floor.now else inf

    def wait(self, match: Pending) -> Wait | None:
        """What nobody could waive comes first, so that it is never hidden behind what an organizer can."""
        if feeders := tuple(earlier for earlier in match.after if earlier in self.unfinished):
            return Wait("result", matches=feeders)
        if busy := tuple(person for person in match.people if person in self.busy):
            return Wait("people", busy, tuple(dict.fromkeys(self.busy[person] for person in busy)))
        if match.round:
            number, wait = self.present_round[match.round.series]
            if match.round.number > number:
                return wait
        if wait_for_the_clock := self._wait_for_the_clock(match):
            return wait_for_the_clock
        if kept := self.bookings.kept_people(match):
            return self._kept(tuple(kept), min(kept.values()))
        return None

    def wait_for_a_table(self, match: Pending, free: list[str]) -> Wait | None:
        """Why it may have none of the free tables, if there are any."""
        if not free or self.bookings.table_for(match, free):
            return None
        own = self.bookings.own_table(match)
        if own and own not in free:
            return Wait("own_table")
        return self._kept((), self.bookings.kept_until([own] if own else free))

    def _kept(self, people: tuple[str, ...], until: datetime | None) -> Wait:
        """Once the fixed match is late, there is no time to wait for."""
        return Wait("kept", people, until=until if until and until > self.floor.now else None)

    def _wait_for_the_clock(self, match: Pending) -> Wait | None:
        """Of several waits for a time, the one that ends last."""
        waits = [self.closed] if self.closed else []
        if match.not_before and match.not_before > self.floor.now:
            waits.append(Wait("not_before", until=match.not_before))
        if match.at and match.at > self.floor.now:
            waits.append(Wait("fixed", until=match.at))
        if resting := tuple(person for person in match.people if person in self.resting):
            waits.append(Wait("rest", resting, until=max(self.resting[person] for person in resting)))
        return max(waits, key=lambda wait: wait.until or datetime.max.replace(tzinfo=UTC), default=None)
