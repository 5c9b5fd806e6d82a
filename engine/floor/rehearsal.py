"""One day played through at average speed, to find the order in which the queue will call the matches."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from heapq import heapify, heappop, heappush, heapreplace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.floor.state import Floor, Round
from engine.refusals import Impossible
from engine.words import _


class Day:
    """A floor with its matches numbered, those being played first, and its times in minutes from now."""

    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.matches = floor.unfinished()
        rows = {match.id: row for row, match in enumerate(self.matches)}
        self.feeders = [[rows[id] for id in match.after if id in rows] for match in self.matches]
        rounds = sorted({match.round for match in self.matches if match.round})
        self.round_before: dict[Round | None, Round] = {
            later: earlier for earlier, later in pairwise(rounds) if earlier.series == later.series
        }
        self.rested = {person: self.minutes(at) + floor.rest for person, at in floor.last_finish.items()}
        self.earliest = [
            max(
                0, self.minutes(match.not_before or floor.now), *(self.rested.get(p, 0) for p in match.people)
            )
            for match in self.matches
        ]
        self.breaks = self._breaks()

    def minutes(self, moment: datetime) -> float:
        return (moment.timestamp() - self.floor.now.timestamp()) / 60

    def _breaks(self) -> NDArray[np.float32]:
        """Each break's start and end in turn. Play runs on after the last day, to show by how much."""
        edges: list[float] = []
        closed = 0.0
        for start, end in sorted(self.floor.hours):
            if self.minutes(start) > closed:
                edges += [closed, self.minutes(start)]
            closed = max(closed, self.minutes(end))
        return np.array(edges, np.float32)

    def when_open(self, times: NDArray[np.float32]) -> NDArray[np.float32]:
        """Move the times that fall in a break to its end."""
        if not self.breaks.size:
            return times
        edge = self.breaks.searchsorted(times, "right")
        return np.where(edge & 1, self.breaks.take(edge, mode="clip"), times)


def calling_order(day: Day, lengths: Sequence[float]) -> dict[int, str]:
    """The pending matches in turn with their tables, if each took exactly its length."""
    rehearsal = _Rehearsal(day)
    floor = day.floor
    free = dict.fromkeys(floor.in_use(), 0.0)
    for row, playing in enumerate(floor.playing):
        rehearsal.play(row, lengths[row])
        if playing.table in free:
            free[playing.table] = lengths[row]
    tables = sorted((at, number, table) for number, (table, at) in enumerate(free.items()))
    order: dict[int, str] = {}
    now = 0.0
    while len(order) < len(floor.pending):
        free_at, number, table = tables[0]
        row, now = rehearsal.next_match(max(now, free_at))
        heapreplace(tables, (now + lengths[row], number, table))
        rehearsal.play(row, now + lengths[row])
        order[row] = table
    return order


class _Rehearsal:
    def __init__(self, day: Day) -> None:
        self.day = day
        self.ready = list(day.earliest)
        self.rested: dict[str, float] = {}
        self.left_in_round = Counter(match.round for match in day.matches)
        self.round_ends: dict[Round, float] = {}
        self.followers: dict[int | Round, list[int]] = {}
        self.unmet: Counter[int] = Counter()
        pending = range(len(day.floor.playing), len(day.matches))
        for row in pending:
            barrier = day.round_before.get(day.matches[row].round)
            needs: list[int | Round] = [*day.feeders[row], *([barrier] if barrier else [])]
            self.unmet[row] = len(needs)
            for need in needs:
                self.followers.setdefault(need, []).append(row)
        self.later = [(self.ready[row], row) for row in pending if not self.unmet[row]]
        heapify(self.later)
        self.due: list[int] = []

    def next_match(self, now: float) -> tuple[int, float]:
        """The match that a table free at `now` gets, and when."""
        while self.due or self.later:
            now = now if self.due else max(now, self.later[0][0])
            if self.day.breaks.size:
                now = max(now, float(self.day.when_open(np.array([now], np.float32))[0]))
            while self.later and self.later[0][0] <= now:
                heappush(self.due, heappop(self.later)[1])
            while self.due:
                row = heappop(self.due)
                rested = max(
                    [self.rested.get(person, 0) for person in self.day.matches[row].people], default=0
                )
                if rested <= now:
                    return row, now
                heappush(self.later, (rested, row))
        raise Impossible(_("Some matches wait for each other, so none of them can start. Check the draw."))

    def play(self, row: int, end: float) -> None:
        match, rested = self.day.matches[row], end + self.day.floor.rest
        self.rested.update(dict.fromkeys(match.people, rested))
        self._release(row, rested)
        if match.round:
            self.round_ends[match.round] = max(end, self.round_ends.get(match.round, 0))
            self.left_in_round[match.round] -= 1
            if not self.left_in_round[match.round]:
                self._release(match.round, self.round_ends[match.round])

    def _release(self, need: int | Round, at: float) -> None:
        for row in self.followers.get(need, ()):
            self.ready[row] = max(self.ready[row], at)
            self.unmet[row] -= 1
            if not self.unmet[row]:
                heappush(self.later, (self.ready[row], row))
