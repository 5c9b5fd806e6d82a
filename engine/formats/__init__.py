"""Formats: who meets whom, who goes on, and where everyone finishes."""

from engine.formats.fixtures import Bye, Fixture, Place, Rank, Seed, Source, Wildcard
from engine.formats.format import Format
from engine.formats.stage import Entrant, Seating, Stage, Standing

__all__ = [
    "Bye",
    "Entrant",
    "Fixture",
    "Format",
    "Place",
    "Rank",
    "Seating",
    "Seed",
    "Source",
    "Stage",
    "Standing",
    "Wildcard",
]
