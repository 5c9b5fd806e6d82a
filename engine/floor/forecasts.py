"""When the event will end: the rest of the day played many times over, all the runs at once."""

from datetime import UTC, datetime

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from engine.floor.bookings import Bookings
from engine.floor.dry_run import calling_order
from engine.floor.lengths import draw_lengths
from engine.floor.state import Floor, Round
from engine.floor.timeline import Timeline
from engine.refusals import NotNow
from engine.words import _

RUNS = 128
_WORST_FIT = np.iinfo(np.uint32).max


class Forecast(Struct, frozen=True):
    """The event ends around `likely`, and between `early` and `late` in eight runs of ten.

    `starts` has the likely call of each pending match, and `tables` the table expected to be free for it.
    `ends` has the end of every run, in order.
    """

    likely: datetime
    early: datetime
    late: datetime
    starts: dict[str, datetime]
    tables: dict[str, str]
    ends: tuple[datetime, ...]

    def chance_by(self, deadline: datetime) -> float:
        """The share of the runs that were over by then."""
        return sum(end <= deadline for end in self.ends) / len(self.ends)


def forecast(floor: Floor, seed: int = 0) -> Forecast:
    """Simulate what is left to play. The same floor and seed give the same forecast."""
    if floor.pending and not floor.in_use():
        raise NotNow(_("No table is in use, so the matches cannot be played. Put a table back in use."))
    if floor.pending and not floor.playing:
        # Counting from a day weeks ago would use up the precision of the 32-bit minutes.
        floor = replace(floor, now=floor.opens() or floor.now)
    timeline = Timeline(floor)
    lengths = draw_lengths(floor, timeline.matches, RUNS, np.random.default_rng(seed))
    order = calling_order(timeline, lengths.mean(axis=1).tolist())
    starts = _play(timeline, lengths, list(order))
    ends = np.sort((starts + lengths).max(axis=0, initial=0))

    def moment(minutes: float) -> datetime:
        return datetime.fromtimestamp(round(floor.now.timestamp() + minutes * 60), UTC)

    # The middle run itself: an average of two could fall in the night between them.
    usual = np.sort(starts, axis=1)[:, RUNS // 2].tolist()
    times = tuple(map(moment, ends.tolist()))
    pending = list(zip(timeline.matches, usual, strict=True))[len(floor.playing) :]
    return Forecast(
        likely=times[RUNS // 2],
        early=times[RUNS // 10],
        late=times[-1 - RUNS // 10],
        starts={match.id: moment(minutes) for match, minutes in pending},
        tables={timeline.matches[row].id: table for row, table in order.items()},
        ends=times,
    )


def _play(timeline: Timeline, lengths: NDArray[np.float32], order: list[int]) -> NDArray[np.float32]:
    """The start of each match in each run. Every run calls the matches in the dry run's order."""
    floor = timeline.floor
    columns = {table: column for column, table in enumerate(floor.in_use())}
    free = np.zeros((RUNS, len(columns)), np.float32)
    runs = np.arange(RUNS)
    bookings = Bookings(floor)
    starts = np.zeros_like(lengths)
    rested_after: dict[int, NDArray[np.float32]] = {}
    latest: dict[str, int] = {}
    round_ends: dict[Round, NDArray[np.float32]] = {}

    def finish(row: int, end: NDArray[np.float32]) -> None:
        match = timeline.matches[row]
        rested_after[row] = end + np.float32(floor.rest)
        latest.update(dict.fromkeys(match.people, row))
        if match.round:
            round_ends[match.round] = np.maximum(end, round_ends.get(match.round, end))

    for row, playing in enumerate(floor.playing):
        finish(row, lengths[row])
        if playing.table in columns:
            free[:, columns[playing.table]] = lengths[row]
    for row in order:
        match = timeline.matches[row]
        ready = np.full(RUNS, timeline.earliest[row], np.float32)
        for earlier in {
            *timeline.feeders[row],
            *(latest[person] for person in match.people if person in latest),
        }:
            np.maximum(ready, rested_after[earlier], out=ready)
        if barrier := timeline.round_before.get(match.round):
            np.maximum(ready, round_ends[barrier], out=ready)
        # Take the table that has stood idle the shortest time, leaving the others to matches that are ready
        # sooner; failing that, the next to come free. Floats read as unsigned integers sort in just that way.
        fit = (ready[:, None] - free).view(np.uint32)
        for kept, last_start in bookings.last_starts(match).items():
            if (column := columns.get(kept)) is not None:
                fit[np.maximum(ready, free[:, column]) > last_start, column] = _WORST_FIT
        own = bookings.own_table(match)
        table = np.full(RUNS, columns[own]) if own else fit.argmin(axis=1)
        bookings.release(match)
        starts[row] = timeline.when_open(np.maximum(ready, free[runs, table]))
        free[runs, table] = end = starts[row] + lengths[row]
        finish(row, end)
    return starts
