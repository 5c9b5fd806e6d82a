"""Plays shots. This is the one door to the kernel, which is loaded by the first shot and no sooner."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from engine.physics.shots import CAUSES, STRIKER, PlayedShot, Segment, Shot, check_shot
from engine.physics.table import Disc, Table
from engine.rules import Stroke

Floats = NDArray[np.float64]
_NO_MOTION = np.empty((0, 7))
_USUAL_SEGMENTS = 512


class Trials(NamedTuple):
    """Many shots from one lie, by shot and then by disc. The striker comes first, then the discs as given."""

    ends: Floats
    down: NDArray[np.bool_]
    touched: NDArray[np.bool_]
    segments: NDArray[np.int64]
    """Negative if the shot was cut short at the limit on events."""


@lru_cache(maxsize=256)
def frame(table: Table) -> tuple[Floats, Floats]:
    """Rows of walls (outward x, outward y, distance), and rows of pockets."""
    return np.array([(*wall.outward, wall.distance) for wall in table.walls]), np.array(table.pockets)


def centres(discs: Sequence[Disc]) -> Floats:
    return np.array([(disc.x, disc.y) for disc in discs], dtype=np.float64).reshape(-1, 2)


def try_launches(table: Table, men: Floats, launches: Floats, motion: Floats = _NO_MOTION) -> Trials:
    """Play rows of (x, y, vx, vy), unchecked and without holding the GIL."""
    from engine.physics.kernel import simulate

    return Trials(*simulate(men, launches, *frame(table), motion))


def warm_up() -> None:
    """Load the kernel now, and compile it if this is its first use, so that no player waits for it."""
    from engine.physics.kernel import simulate

    simulate(np.empty((0, 2)), np.empty((0, 4)), np.empty((0, 3)), np.empty((0, 2)), _NO_MOTION)


def shoot(table: Table, discs: Sequence[Disc], seat: int, shot: Shot) -> PlayedShot:
    """Play one shot until everything is at rest. An illegal shot is refused."""
    launch = check_shot(table, discs, seat, shot)
    men, launches = centres(discs), np.array([astuple(launch)], dtype=np.float64)
    count, motion = _USUAL_SEGMENTS, _NO_MOTION
    while count > len(motion):
        motion = np.empty((count, 7))
        trials = try_launches(table, men, launches, motion)
        count = abs(int(trials.segments[0]))
    ids = [STRIKER, *(disc.id for disc in discs)]
    striker, *down = trials.down[0].tolist()
    pocketed = [disc.colour for disc, gone in zip(discs, down, strict=True) if gone]
    return PlayedShot(
        seat=seat,
        shot=shot,
        launch=launch,
        motion=tuple(
            Segment(ids[int(row)], CAUSES[int(cause)], t, x, y, vx, vy)
            for row, cause, t, x, y, vx, vy in motion[:count].tolist()
        ),
        discs=tuple(
            Disc(disc.id, disc.colour, x, y)
            for disc, (x, y), gone in zip(discs, trials.ends[0, 1:].tolist(), down, strict=True)
            if not gone
        ),
        stroke=Stroke(
            pocketed=tuple(pocketed.count(colour) for colour in range(table.colours)),
            queen="queen" in pocketed,
            striker=striker,
            touched=bool(trials.touched[0]),
        ),
    )
