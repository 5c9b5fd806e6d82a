"""The geometry of pocketing a man: aim at the point behind it, directly or off one cushion."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.physics import Table
from engine.physics import equipment as kit
from engine.physics.arrays import Floats, frame

REACH = kit.MAN_RADIUS + kit.STRIKER_RADIUS
# The share of the striker's speed that a man takes from a straight hit.
_PASSED_ON = (1 + kit.DISC_RESTITUTION) * kit.STRIKER_MASS / (kit.STRIKER_MASS + kit.MAN_MASS)
# A shot that allows this error in aim, in radians, is rated at about 0.7.
_COMFORTABLE = 0.015
_CELLS = 48


class Lines(NamedTuple):
    """Ways to pocket, by man, pocket, place and route. Route 0 is direct, and the rest are off each wall."""

    across: Floats
    ahead: Floats
    power: Floats
    """The least that gets the man there."""
    ease: Floats
    """From 0 for impossible towards 1, by how much error the aim allows. Discs in the way are ignored."""


def lines_to(table: Table, seat: int, men: Floats, places: Floats) -> Lines:
    walls, pockets = frame(table)
    line = table.base_lines[seat]
    start_x, start_y = (
        (left + (right - left) * places)[:, None] for left, right in zip(line.left, line.right, strict=True)
    )
    to_x, to_y = ((pockets[None, :, axis] - men[:, None, axis])[..., None, None] for axis in (0, 1))
    run = np.sqrt(to_x * to_x + to_y * to_y) + 1e-9
    to_x, to_y = to_x / run, to_y / run
    spot_x, spot_y = men[:, 0, None, None, None] - REACH * to_x, men[:, 1, None, None, None] - REACH * to_y
    dx, dy = spot_x - start_x, spot_y - start_y

    # Slopes are measured from each wall's normal. A rebound is steeper than a mirror's, in one of two ways.
    nx, ny, limit = walls[:, 0], walls[:, 1], walls[:, 2] - kit.STRIKER_RADIUS
    there, back = limit - start_x * nx - start_y * ny, limit - spot_x * nx - spot_y * ny
    has_room = (back > 0).all(axis=-1, keepdims=True)
    back = np.maximum(back, 0.0)
    along = dy * nx - dx * ny
    stretched, rubbed = back / kit.CUSHION_RESTITUTION, kit.CUSHION_FRICTION * (1 + kit.CUSHION_RESTITUTION)
    slope = np.sign(along) * np.minimum(
        np.abs(along) / (there + stretched * (1 - kit.CUSHION_GRIP)),
        (np.abs(along) + stretched * rubbed) / (there + stretched),
    )
    rest = along - slope * there
    out_x = np.concatenate([dx, there * (nx - slope * ny)], axis=-1)
    out_y = np.concatenate([dy, there * (ny + slope * nx)], axis=-1)
    in_x = np.concatenate([dx, -back * nx - rest * ny], axis=-1)
    in_y = np.concatenate([dy, -back * ny + rest * nx], axis=-1)

    first, last = np.sqrt(out_x * out_x + out_y * out_y) + 1e-9, np.sqrt(in_x * in_x + in_y * in_y) + 1e-9
    cut = np.maximum((in_x * to_x + in_y * to_y) / last, 1e-3)
    first[..., 0] = np.maximum(first[..., 0], 1e-6)
    rebounds = np.arange(len(walls) + 1) > 0
    kept = np.where(rebounds, kit.CUSHION_RESTITUTION**2, 1.0)
    energy = (run / (_PASSED_ON * cut) ** 2 + last * rebounds) / kept + first
    power = np.sqrt(2 * kit.DECELERATION * energy) / kit.TOP_SPEED
    ax, ay = line.ahead
    across, ahead = (out_x * ay - out_y * ax) / first, (out_x * ax + out_y * ay) / first
    allowed = kit.POCKET_RADIUS / run * REACH * cut / (first + last * rebounds)
    possible = has_room & (power <= 1) & ((ahead > 0) | (not table.forwards_only))
    return Lines(across, ahead, power, possible * allowed / np.sqrt(allowed * allowed + _COMFORTABLE**2))


def cells(table: Table, spots: Floats) -> np.ndarray[tuple[int, ...], np.dtype[np.intp]]:
    """Where each spot falls in an `ease_map`."""
    index = ((spots / table.walls[0].distance + 1) * (_CELLS / 2)).astype(np.intp)
    return index[..., 0] * _CELLS + index[..., 1]


@lru_cache(maxsize=64)
def ease_map(table: Table, seat: int) -> Floats:
    """How easily a lone man is pocketed from `seat`, for each cell of a grid over the table."""
    middles = ((np.arange(_CELLS) + 0.5) * 2 / _CELLS - 1) * table.walls[0].distance
    spots = np.stack(np.meshgrid(middles, middles, indexing="ij"), axis=-1).reshape(-1, 2)
    # A cell's middle can be nearer to a wall than a man's centre ever is.
    for *outward, distance in frame(table)[0]:
        beyond = spots[:, 0] * outward[0] + spots[:, 1] * outward[1] - (distance - kit.STRIKER_RADIUS)
        spots -= np.maximum(beyond, 0.0)[:, None] * outward
    best: Floats = lines_to(table, seat, spots, np.linspace(0, 1, 5)).ease.max(axis=(1, 2, 3))
    return best
