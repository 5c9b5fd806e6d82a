"""One day played through at average speed, to find the order in which the queue will call the matches."""

from collections import Counter
from collections.abc import Sequence
from heapq import heapify, heappop, heappush, heapreplace

import numpy as np

from engine.floor.state import Round
from engine.floor.timeline import Timeline
from engine.refusals import Impossible
from engine.words import _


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
        free_at, number, table = tables[0]
        row, now = run.next_match(max(now, free_at))
        heapreplace(tables, (now + lengths[row], number, table))
        run.play(row, now + lengths[row])
        order[row] = table
    return order


class _DryRun:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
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
        self.due: list[int] = []

    def next_match(self, now: float) -> tuple[int, float]:
        """The match that a table free at `now` gets, and when."""
        while self.due or self.later:
            now = now if self.due else max(now, self.later[0][0])
            if self.timeline.breaks.size:
                now = max(now, float(self.timeline.when_open(np.array([now], np.float32))[0]))
            while self.later and self.later[0][0] <= now:
                heappush(self.due, heappop(self.later)[1])
            while self.due:
                row = heappop(self.due)
                rested = max(
                    [self.rested.get(person, 0) for person in self.timeline.matches[row].people], default=0
                )
                if rested <= now:
                    return row, now
                heappush(self.later, (rested, row))
        raise Impossible(_("Some matches wait for each other, so none of them can start. Check the draw."))

    def play(self, row: int, end: float) -> None:
        match, rested = self.timeline.matches[row], end + self.timeline.floor.rest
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
