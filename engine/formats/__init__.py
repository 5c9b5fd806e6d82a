"""Formats: who meets whom, who goes on, and where everyone finishes."""

from engine.formats.catalog import FORMATS, make_format
from engine.formats.chain import PlayoffNeeded, final_places, qualifiers, requalified
from engine.formats.corrections import Downstream, Impact, disturbed, impact
from engine.formats.fixtures import Bye, Fixture, Place, Rank, Seed, Source, Wildcard
from engine.formats.format import Format
from engine.formats.names import fixture_name, group_name, round_name, slot_name
from engine.formats.plans import Plan, plans_for
from engine.formats.seeding import seeded
from engine.formats.slots import Facts, Record, advance, open_tie, resolve, wildcard_candidates
from engine.formats.stage import Entrant, Exit, Seating, Stage, Standing
from engine.formats.standings import Meeting, cross_table
from engine.formats.swaps import swap
from engine.formats.tiebreaks import separation
from engine.formats.ties import Tie

__all__ = [
    "FORMATS",
    "Bye",
    "Downstream",
    "Entrant",
    "Exit",
    "Facts",
    "Fixture",
    "Format",
    "Impact",
    "Meeting",
    "Place",
    "Plan",
    "PlayoffNeeded",
    "Rank",
    "Record",
    "Seating",
    "Seed",
    "Source",
    "Stage",
    "Standing",
    "Tie",
    "Wildcard",
    "advance",
    "cross_table",
    "disturbed",
    "final_places",
    "fixture_name",
    "group_name",
    "impact",
    "make_format",
    "open_tie",
    "plans_for",
    "qualifiers",
    "requalified",
    "resolve",
    "round_name",
    "seeded",
    "separation",
    "slot_name",
    "swap",
    "wildcard_candidates",
]
