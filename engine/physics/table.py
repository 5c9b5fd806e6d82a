"""Tables as data. The origin is the centre spot, y points away from seat 0, and x to that seat's right."""

import math
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from engine.physics import equipment as kit
from engine.rules import Position, RuleSet

Point = tuple[float, float]
PITCH = 2 * kit.MAN_RADIUS + kit.CLEARANCE


class Disc(Struct, frozen=True, gc=False):
    """A man or the queen at rest. A man's `colour` is an index into `Position.left`.

    An `id` lasts while the disc stays on the board. They start at 1, since 0 is the striker's.
    """

    id: int
    colour: int | Literal["queen"]
    x: float
    y: float


class Wall(Struct, frozen=True):
    """The cushion that lies `distance` from the centre, in the direction `outward`."""

    outward: Point
    distance: float


class BaseLine(Struct, frozen=True):
    """The path of the striker's centre from the shooter's `left` to their `right`, and the way they face."""

    left: Point
    right: Point
    ahead: Point

    def point(self, place: float) -> Point:
        (x0, y0), (x1, y1) = self.left, self.right
        return x0 + (x1 - x0) * place, y0 + (y1 - y0) * place


class Table(Struct, frozen=True, kw_only=True, cache_hash=True):
    """All that is needed to draw a table, or to play on it. Lengths are in metres."""

    shape: str
    corners: tuple[Point, ...]
    walls: tuple[Wall, ...]
    pockets: tuple[Point, ...]
    markings: tuple[BaseLine, ...]
    """Every base line that is painted, whether or not somebody sits at it."""
    base_lines: tuple[BaseLine, ...]
    """By seat."""
    rack: tuple[Disc, ...]
    colours: int
    forwards_only: bool
    outer_circle_radius: float
    centre_circle_radius: float = kit.CENTRE_CIRCLE_RADIUS
    base_circle_radius: float = kit.BASE_CIRCLE_RADIUS
    pocket_radius: float = kit.POCKET_RADIUS
    man_radius: float = kit.MAN_RADIUS
    striker_radius: float = kit.STRIKER_RADIUS
    deceleration: float = kit.DECELERATION
    top_speed: float = kit.TOP_SPEED


class Shape(Struct, frozen=True):
    walls: int
    width: float
    base_line_length: float
    outer_circle_radius: float


SHAPES = {
    "square": Shape(4, kit.SQUARE_WIDTH, kit.BASE_LINE_LENGTH, kit.OUTER_CIRCLE_RADIUS),
    "octagon": Shape(8, kit.OCTAGON_WIDTH, kit.OCTAGON_BASE_LINE_LENGTH, kit.OCTAGON_OUTER_CIRCLE_RADIUS),
}


def direction(degrees: float) -> Point:
    """A unit vector, rounded to hide the last digits, in which platforms' sines differ."""
    radians = math.radians(degrees)
    return round(math.cos(radians), 12) + 0.0, round(math.sin(radians), 12) + 0.0


def table_for(rules: RuleSet, position: Position) -> Table:
    """The table on which this board is played, racked for its breaker."""
    white = position.side_of(position.breaker) if rules.owned and rules.breaker_takes_first_colour else 0
    return _table(
        rules.shape,
        position.sides,
        position.seats,
        rules.men_each,
        position.breaker,
        white,
        rules.clockwise,
        rules.forwards_only,
    )


@lru_cache(maxsize=256)
def _table(
    name: str,
    sides: int,
    seats: int,
    men: int,
    breaker: int,
    white: int,
    clockwise: bool,
    forwards_only: bool,
) -> Table:
    shape = SHAPES[name]
    turn = (-360 if clockwise else 360) / shape.walls
    bearings = [270 + turn * wall for wall in range(shape.walls)]
    # Partners face each other, and the chairs of missing sides stay empty.
    chairs = [seat % sides + seat // sides * shape.walls // 2 for seat in range(seats)]
    if seats == 2:
        chairs = [0, shape.walls // 2]
    facing = bearings[chairs[breaker]]
    spots = _rosette(facing, white) if name == "square" else _rings(facing, turn, sides, men)
    to_corner = 1 / direction(turn / 2)[0]
    return Table(
        shape=name,
        corners=tuple(_polar(shape.width / 2 * to_corner, at + turn / 2) for at in bearings),
        walls=tuple(Wall(direction(at), shape.width / 2) for at in bearings),
        pockets=tuple(
            _polar((shape.width / 2 - kit.POCKET_RADIUS) * to_corner, at + turn / 2) for at in bearings
        ),
        markings=tuple(_base_line(shape, at) for at in bearings),
        base_lines=tuple(_base_line(shape, bearings[chair]) for chair in chairs),
        rack=(
            Disc(1, "queen", 0.0, 0.0),
            *(Disc(number, colour, *spot) for number, (colour, spot) in enumerate(spots, 2)),
        ),
        colours=sides,
        forwards_only=forwards_only,
        outer_circle_radius=shape.outer_circle_radius,
    )


def _polar(radius: float, degrees: float) -> Point:
    x, y = direction(degrees)
    return radius * x, radius * y


def _base_line(shape: Shape, bearing: float) -> BaseLine:
    x, y = _polar(shape.width / 2 - kit.BASE_LINE_INSET - kit.BASE_CIRCLE_RADIUS, bearing)
    dx, dy = _polar(shape.base_line_length / 2 - kit.BASE_CIRCLE_RADIUS, bearing + 90)
    return BaseLine((x - dx, y - dy), (x + dx, y + dy), direction(bearing + 180))


def _rosette(facing: float, white: int) -> list[tuple[int, Point]]:
    """Six men round the queen and twelve outside. The stem of the whites' Y points at the breaker."""
    spots = []
    for spoke in range(6):
        bearing = facing + 60 * spoke
        spots += [
            ((white + spoke) % 2, _polar(PITCH, bearing)),
            (white, _polar(2 * PITCH, bearing)),
            (1 - white, _polar(math.sqrt(3) * PITCH, bearing + 30)),
        ]
    return spots


def _rings(facing: float, turn: float, sides: int, men: int) -> list[tuple[int, Point]]:
    """Two men of each side round the queen, the next four outside them, and any more in a third ring."""
    spots = []
    radius = 0.0
    for each in (min(men, 2), min(men - 2, 4), men - 6):
        if each <= 0:
            break
        count = each * sides
        radius = max(radius + PITCH, PITCH / 2 / direction(180 / count)[1])
        step = math.copysign(360 / count, turn)
        spots += [(index % sides, _polar(radius, facing + step * index)) for index in range(count)]
    return spots
