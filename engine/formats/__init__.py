"""Formats: who meets whom, who goes on, and where everyone finishes."""

from engine.formats.catalog import FORMATS, make_format
from engine.formats.chain import (
    PlayoffNeeded,
    final_places,
    is_knocked_out,
    never_came,
    qualifiers,
    requalified,
)
from engine.formats.corrections import Downstream, Impact, disturbed, impact
from engine.formats.fixtures import Bye, Fixture, Place, Rank, Seed, Source, Wildcard
from engine.formats.format import Format
from engine.formats.names import fixture_name, group_name, round_name, slot_name
from engine.formats.plans import Plan, plans_for
from engine.formats.seeding import seeded
from engine.formats.slots import Facts, Record, advance, resolve, resolve_with_claims, wildcard_candidates
from engine.formats.stage import Entrant, Exit, Seating, SeatingState, Stage, Standing
from engine.formats.standings import Meeting, cross_table, meetings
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
    "SeatingState",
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
    "is_knocked_out",
    "make_format",
    "meetings",
    "never_came",
    "plans_for",
    "qualifiers",
    "requalified",
    "resolve",
    "resolve_with_claims",
    "round_name",
    "seeded",
    "separation",
    "slot_name",
    "swap",
    "wildcard_candidates",
]
