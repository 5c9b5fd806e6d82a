"""Tables and discs as the arrays that the kernel and the bots work on."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.physics.table import Disc, Table

Floats = NDArray[np.float64]


@lru_cache(maxsize=256)
def frame(table: Table) -> tuple[Floats, Floats]:
    """Rows of walls (outward x, outward y, distance), and rows of pockets."""
    return np.array([(*wall.outward, wall.distance) for wall in table.walls]), np.array(table.pockets)


def centres(discs: Sequence[Disc]) -> Floats:
    return np.array([axis for disc in discs for axis in (disc.x, disc.y)], dtype=np.float64).reshape(-1, 2)
