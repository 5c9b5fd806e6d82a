"""Plays shots. This is the one door to the kernel, which is loaded by the first shot and no sooner."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from engine.physics.arrays import Floats, centres, frame
from engine.physics.shots import CAUSES, STRIKER, PlayedShot, Segment, Shot, check_shot
from engine.physics.table import Disc, Table
from engine.rules import Stroke

_NO_MOTION = np.empty((0, 7))
_USUAL_SEGMENTS = 512


class Trials(NamedTuple):
    """Many shots from one lie, by shot and then by disc. The striker comes first, then the discs as given."""

    ends: Floats
    down: NDArray[np.bool_]
    touched: NDArray[np.bool_]
    segments: NDArray[np.int64]
    """Negative if the shot was cut short at the limit on events."""


@cache
def _kernel() -> Callable[..., Any]:
    from engine.physics.kernel import simulate

    return simulate


def try_launches(table: Table, men: Floats, launches: Floats, motion: Floats = _NO_MOTION) -> Trials:
    """Play rows of (x, y, vx, vy), unchecked and without holding the GIL."""
    return Trials(*_kernel()(men, launches, *frame(table), motion))


def warm_up() -> None:
    """Load the kernel now, and compile it if this is its first use, so that no player waits for it."""
    _kernel()(np.empty((0, 2)), np.empty((0, 4)), np.empty((0, 3)), np.empty((0, 2)), _NO_MOTION)


def shoot(table: Table, discs: Sequence[Disc], seat: int, shot: Shot) -> PlayedShot:
    """Play one shot until everything is at rest. An illegal shot is refused."""
    launch = check_shot(table, discs, seat, shot)
    men, launches = centres(discs), np.array([astuple(launch)], dtype=np.float64)
    count, motion = _USUAL_SEGMENTS, _NO_MOTION
    while count > len(motion):
        motion = np.empty((count, 7))
        trials = try_launches(table, men, launches, motion)
        count = abs(trials.segments.item())
    striker, *down = trials.down[0].tolist()
    left, pocketed = [], []
    for disc, (x, y), gone in zip(discs, trials.ends[0, 1:].tolist(), down, strict=True):
        if gone:
            pocketed.append(disc.colour)
        else:
            left.append(Disc(disc.id, disc.colour, x, y))
    return PlayedShot(
        seat=seat,
        shot=shot,
        launch=launch,
        motion=_segments(motion[:count], [STRIKER, *[disc.id for disc in discs]]),
        discs=tuple(left),
        stroke=Stroke(
            pocketed=tuple(map(pocketed.count, range(table.colours))),
            queen="queen" in pocketed,
            striker=striker,
            touched=trials.touched.item(),
        ),
    )


def _segments(motion: Floats, ids: Sequence[int]) -> tuple[Segment, ...]:
    """By columns, since a loop over the rows of a break costs as much as simulating it."""
    rows, causes = motion[:, :2].T.astype(np.intp).tolist()
    discs, names = [ids[row] for row in rows], [CAUSES[cause] for cause in causes]
    return tuple(map(Segment, discs, names, *motion[:, 2:].T.tolist()))
