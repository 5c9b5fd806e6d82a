"""Puts men and the queen back on the board, as a ruling requires."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import Literal

from engine.physics.table import PITCH, Disc, Point
from engine.refusals import Impossible
from engine.rules import Position
from engine.words import _

# A spot computed to lie on the edge of a disc's room may round to just inside it.
_ROUNDING = 1e-9


def _wanted(position: Position) -> list[tuple[int | Literal["queen"], int]]:
    """How many discs of each colour are on the board."""
    return [("queen", int(position.queen == "board")), *enumerate(position.left)]


def check_discs(discs: Sequence[Disc], position: Position) -> None:
    if Counter(disc.colour for disc in discs) != Counter(dict(_wanted(position))):
        raise Impossible(
            _("The discs do not agree with the position's men and queen. Settle them after each ruling."),
            "discs",
        )


def settle(discs: Sequence[Disc], position: Position) -> tuple[Disc, ...]:
    """The discs that agree with `position`.

    What is missing goes on the nearest free spot to the centre, the queen first. What is in excess, such as
    a waived penalty, is lifted, the latest placed first.
    """
    settled = list(discs)
    for colour, number in _wanted(position):
        present = [disc for disc in settled if disc.colour == colour]
        for disc in present[number:]:
            settled.remove(disc)
        for _missing in range(number - len(present)):
            used = {disc.id for disc in settled}
            unused = next(id for id in count(1) if id not in used)
            settled.append(Disc(unused, colour, *_nearest_free_spot(settled)))
    return tuple(settled)


def _nearest_free_spot(discs: Sequence[Disc]) -> Point:
    def is_free(x: float, y: float) -> bool:
        room = PITCH * PITCH - _ROUNDING * PITCH
        return all((disc.x - x) * (disc.x - x) + (disc.y - y) * (disc.y - y) >= room for disc in discs)

    if is_free(0.0, 0.0):
        return 0.0, 0.0
    nearest_first = sorted(_spots_beside(discs), key=lambda spot: spot[0] * spot[0] + spot[1] * spot[1])
    return next(spot for spot in nearest_first if is_free(*spot))


def _spots_beside(discs: Sequence[Disc]) -> Iterator[Point]:
    """The nearest free spot is beside one disc, in line with the centre, or else beside two."""
    for disc in discs:
        distance = math.sqrt(disc.x * disc.x + disc.y * disc.y)
        ux, uy = (disc.x / distance, disc.y / distance) if distance > _ROUNDING else (0.0, -1.0)
        yield disc.x - ux * PITCH, disc.y - uy * PITCH
    for one, other in combinations(discs, 2):
        dx, dy = other.x - one.x, other.y - one.y
        squared = dx * dx + dy * dy
        if 0 < squared <= 4 * PITCH * PITCH:
            aside = math.sqrt(max(PITCH * PITCH / squared - 0.25, 0.0))
            yield one.x + dx / 2 - dy * aside, one.y + dy / 2 + dx * aside
            yield one.x + dx / 2 + dy * aside, one.y + dy / 2 - dx * aside
