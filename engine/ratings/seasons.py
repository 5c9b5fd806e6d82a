"""Points for places, and a season's table from them."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

Scale = Literal["fixed", "fixed40", "millesimal", "centesimal", "asis", "typed"]
_FIXED = (18, 16, *range(14, 0, -1))
_FIXED_40 = (
    1000,
    900,
    *range(800, 400, -50),
    *range(400, 150, -25),
    *range(150, 40, -10),
    *range(40, 0, -5),
    1,
)


def points_for(scale: Scale, place: int, entries: int, typed: Sequence[float] = ()) -> float:
    """`place` is from 1."""
    if scale == "asis":
        return entries - place + 1
    if scale == "millesimal":
        return 1000 - (place - 1) * (1000 // entries)
    if scale == "centesimal":
        return round(100 - (place - 1) * 99 / max(1, entries - 1), 2)
    listed = {"fixed": _FIXED, "fixed40": _FIXED_40, "typed": typed}[scale]
    return listed[place - 1] if place <= len(listed) else 0


class Total(Struct):
    points: float
    dropped: frozenset[Hashable]


def total_of(
    results: Mapping[str, float], events: int, drop_worst: int = 0, count_best: int | None = None
) -> Total:
    """A missed event is a worst result, and nothing is dropped from one who has played no more than that."""
    counted = max(0, events - drop_worst) if len(results) > drop_worst else len(results)
    best_first = sorted(results, key=lambda event: -results[event])
    counted = min(counted, count_best or counted)
    return Total(
        round(sum(results[event] for event in best_first[:counted]), 2), frozenset(best_first[counted:])
    )
