"""One day played through at average speed, to find the order in which the queue will call the matches."""

from bisect import insort
from collections import Counter
from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from itertools import takewhile

import numpy as np

from engine.floor.bookings import Bookings
from engine.floor.state import Round
from engine.floor.timeline import Timeline
from engine.refusals import Impossible
from engine.words import _

_Tables = list[tuple[float, int, str]]
"""When each is free, its place in the hall and its id, in order."""


def calling_order(timeline: Timeline, lengths: Sequence[float]) -> dict[int, str]:
    """The pending matches in turn with their tables, if each took exactly its length."""
    run = _DryRun(timeline)
    floor = timeline.floor
    free = dict.fromkeys(floor.in_use(), 0.0)
    for row, playing in enumerate(floor.playing):
        run.play(row, lengths[row])
        if playing.table in free:
            free[playing.table] = lengths[row]
    tables = sorted((at, number, table) for number, (table, at) in enumerate(free.items()))
    order: dict[int, str] = {}
    now = 0.0
    while len(order) < len(floor.pending):
        row, place, now = run.next_call(max(now, tables[0][0]), tables)
        _free_at, number, table = tables.pop(place)
        insort(tables, (now + lengths[row], number, table))
        run.play(row, now + lengths[row])
        order[row] = table
    return order


class _DryRun:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.bookings = Bookings(timeline.floor)
        self.ready = list(timeline.earliest)
        self.rested: dict[str, float] = {}
        self.left_in_round = Counter(match.round for match in timeline.matches)
        self.round_ends: dict[Round, float] = {}
        self.followers: dict[int | Round, list[int]] = {}
        self.unmet: Counter[int] = Counter()
        pending = range(len(timeline.floor.playing), len(timeline.matches))
        for row in pending:
            barrier = timeline.round_before.get(timeline.matches[row].round)
            needs: list[int | Round] = [*timeline.feeders[row], *([barrier] if barrier else [])]
            self.unmet[row] = len(needs)
            for need in needs:
                self.followers.setdefault(need, []).append(row)
        self.later = [(self.ready[row], row) for row in pending if not self.unmet[row]]
        heapify(self.later)
        self.due: list[tuple[int, int]] = []

    def next_call(self, now: float, tables: _Tables) -> tuple[int, int, float]:
        """The next match to be called from `now`, its table's place in `tables`, and when."""
        while self.due or self.later:
            now = now if self.due else max(now, self.later[0][0])
            if self.timeline.breaks.size:
                now = max(now, float(self.timeline.when_open(np.array([now], np.float32))[0]))
            while self.later and self.later[0][0] <= now:
                self._make_due(heappop(self.later)[1])
            if call := self._first_to_go(now, tables):
                return *call, now
            if self.due:  # They give way to fixed matches, so nothing goes until something changes.
                changes = [at for at, _number, _table in tables if at > now]
                changes += [at for at, _row in self.later[:1]]
                if not changes:
                    break
                now = min(changes)
        raise Impossible(_("Some matches wait for each other, so none of them can start. Check the draw."))

    def _first_to_go(self, now: float, tables: _Tables) -> tuple[int, int] | None:
        held, call = [], None
        while self.due and not call:
            row = heappop(self.due)[1]
            match = self.timeline.matches[row]
            rested = max([self.rested.get(person, 0) for person in match.people], default=0)
            free = (table for _at, _number, table in takewhile(lambda one: one[0] <= now, tables))
            if rested > now:
                heappush(self.later, (rested, row))
            elif not self.bookings.kept_people(match, now) and (
                table := self.bookings.table_for(match, free, now)
            ):
                call = row, next(place for place, one in enumerate(tables) if one[2] == table)
            else:
                held.append(row)
        for row in held:
            self._make_due(row)
        return call

    def _make_due(self, row: int) -> None:
        heappush(self.due, (self.bookings.turn(self.timeline.matches[row]), row))

    def play(self, row: int, end: float) -> None:
        match, rested = self.timeline.matches[row], end + self.timeline.floor.rest
        self.bookings.release(match)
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
