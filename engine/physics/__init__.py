"""The simulated table. Only `shoot` and `warm_up` load numba."""

from engine.physics.placing import settle
from engine.physics.shots import Launch, PlayedShot, Segment, Shot, check_shot, free_places
from engine.physics.simulation import shoot, warm_up
from engine.physics.table import BaseLine, Disc, Table, Wall, table_for

__all__ = [
    "BaseLine",
    "Disc",
    "Launch",
    "PlayedShot",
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
