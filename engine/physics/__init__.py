"""The simulated table. Only `shoot` and `warm_up` load numba."""

from engine.physics.placing import settle
from engine.physics.shots import STRIKER, Cause, Launch, PlayedShot, Segment, Shot, check_shot, free_places
from engine.physics.simulation import shoot, warm_up
from engine.physics.table import BaseLine, Disc, Point, Table, Wall, table_for

__all__ = [
    "STRIKER",
    "BaseLine",
    "Cause",
    "Disc",
    "Launch",
    "PlayedShot",
    "Point",
    "Segment",
    "Shot",
    "Table",
    "Wall",
    "check_shot",
    "free_places",
    "settle",
    "shoot",
    "table_for",
    "warm_up",
]
