"""A shot, whether it is legal, and the shapes in which its outcome is stored and sent."""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from engine.physics.equipment import MAN_RADIUS, STRIKER_RADIUS, TOP_SPEED
from engine.physics.table import Disc, Table, direction
from engine.refusals import Impossible
from engine.rules import Stroke
from engine.words import _

STRIKER = 0
"""The striker's id in a shot's motion."""

Cause = Literal["launch", "contact", "cushion", "pocket", "stop"]
CAUSES: tuple[Cause, ...] = ("launch", "contact", "cushion", "pocket", "stop")

_REACH = MAN_RADIUS + STRIKER_RADIUS
# Keeps the ends of a free stretch legal, whichever way they round.
_MARGIN = 1e-6


class Shot(Struct, frozen=True):
    place: float
    """From 0 at the shooter's left to 1 at their right."""
    angle: float
    """In degrees: 0 is to the shooter's right, 90 straight ahead, 180 to their left."""
    power: float
    """The share of top speed: above 0, and at most 1."""


class Launch(Struct, frozen=True):
    """Where the striker starts, and its velocity. From here on, every machine computes the same bits."""

    x: float
    y: float
    vx: float
    vy: float


class Segment(Struct, frozen=True, gc=False):
    """From time `t` until its next segment, `disc` slides straight on and slows by `Table.deceleration`."""

    disc: int
    cause: Cause
    t: float
    x: float
    y: float
    vx: float
    vy: float


class PlayedShot(Struct, frozen=True, kw_only=True):
    """All that a shot did. Store it: nothing should simulate again to learn a result."""

    version: int = 1
    seat: int
    shot: Shot
    launch: Launch
    motion: tuple[Segment, ...]
    """In order of time. Each disc that moved ends with a "stop" or a "pocket"."""
    discs: tuple[Disc, ...]
    """What is left on the board, before any ruling."""
    stroke: Stroke

    @property
    def seconds(self) -> float:
        return self.motion[-1].t


def check_shot(table: Table, discs: Sequence[Disc], seat: int, shot: Shot) -> Launch:
    """The launch that a shot makes. An illegal shot is refused."""
    if not 0 <= seat < len(table.base_lines):
        raise Impossible(_("There is no seat %(seat)s at this table.", seat=seat), "seat")
    # Written so that NaN fails each comparison.
    if not 0 <= shot.place <= 1:
        raise Impossible(_("The striker must be on the base line. Give a place from 0 to 1."), "place")
    if not 0 < shot.power <= 1:
        raise Impossible(_("The power must be more than 0 and at most 1."), "power")
    if not -360 <= shot.angle <= 360:
        raise Impossible(_("The angle must be from -360 to 360 degrees, with 90 straight ahead."), "angle")
    across, ahead = direction(shot.angle)
    if table.forwards_only and ahead <= 0:
        raise Impossible(
            _("Shots must go forwards, between 0 and 180 degrees. Reach behind the line off a cushion."),
            "angle",
        )
    line = table.base_lines[seat]
    x, y = line.point(shot.place)
    for disc in discs:
        dx, dy = disc.x - x, disc.y - y
        if dx * dx + dy * dy < _REACH * _REACH:
            raise Impossible(
                _("The striker cannot be placed on a piece. Slide it along the base line."), "place"
            )
    (ax, ay), speed = line.ahead, shot.power * TOP_SPEED
    return Launch(x, y, speed * (ahead * ax + across * ay), speed * (ahead * ay - across * ax))


def free_places(table: Table, discs: Sequence[Disc], seat: int) -> list[tuple[float, float]]:
    """The stretches of a base line where the striker fits, from left to right. There may be none."""
    line = table.base_lines[seat]
    (x, y), (ax, ay) = line.left, line.ahead
    length = (line.right[0] - x) * ay - (line.right[1] - y) * ax
    blocked = []
    for disc in discs:
        along, off = (disc.x - x) * ay - (disc.y - y) * ax, (disc.x - x) * ax + (disc.y - y) * ay
        if abs(off) < _REACH + _MARGIN:
            half = math.sqrt((_REACH + _MARGIN) * (_REACH + _MARGIN) - off * off)
            blocked.append(((along - half) / length, (along + half) / length))
    free, start = [], 0.0
    for low, high in [*sorted(blocked), (1.0, 1.0)]:
        if start < min(low, 1.0):
            free.append((start, min(low, 1.0)))
        start = max(start, high)
    return free
