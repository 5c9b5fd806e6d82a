"""A floor as numbers, which is what a simulation works on."""

from datetime import datetime
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.floor.state import Floor, Round


class Timeline:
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
                0,
                *(self.minutes(moment) for moment in (floor.now, match.not_before, match.at) if moment),
                *(self.rested.get(person, 0) for person in match.people),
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
