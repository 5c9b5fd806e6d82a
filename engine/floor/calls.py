"""The queue: the matches to call now, and why each of the others waits."""

from datetime import UTC, datetime, timedelta
from typing import Literal

from msgspec import Struct

from engine.floor.rotation import give_tables
from engine.floor.state import Floor, Pending

WaitReason = Literal["result", "people", "round", "not_before", "rest", "hours", "table", "out_of_use"]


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
    going: list[Pending] = []
    waits = {}
    for match in floor.pending:
        if wait := obstacles.wait(match):
            waits[match.id] = wait
        elif len(going) == len(free):
            waits[match.id] = no_table
        else:
            going.append(match)
            obstacles.busy.update(dict.fromkeys(match.people, match.id))
    return Queue(give_tables(going, free, floor.visits), waits)


def holds(floor: Floor) -> dict[str, Wait]:
    """What stands in the way of calling each match by hand. A match that needs only a table is left out."""
    obstacles = _Obstacles(floor)
    return {match.id: wait for match in floor.pending if (wait := obstacles.wait(match))}


class _Obstacles:
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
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
        return self._wait_for_the_clock(match)

    def _wait_for_the_clock(self, match: Pending) -> Wait | None:
        """Of several waits for a time, the one that ends last."""
        waits = [self.closed] if self.closed else []
        if match.not_before and match.not_before > self.floor.now:
            waits.append(Wait("not_before", until=match.not_before))
        if resting := tuple(person for person in match.people if person in self.resting):
            waits.append(Wait("rest", resting, until=max(self.resting[person] for person in resting)))
        return max(waits, key=lambda wait: wait.until or datetime.max.replace(tzinfo=UTC), default=None)
