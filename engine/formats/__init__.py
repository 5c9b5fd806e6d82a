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
from engine.formats.fixtures import Bye, Fixture, FixtureKind, Place, Rank, Section, Seed, Source, Wildcard
from engine.formats.format import Format
from engine.formats.names import fixture_name, group_name, round_name, slot_name
from engine.formats.plans import Plan, plans_for
from engine.formats.seeding import seeded
from engine.formats.slots import Facts, Record, advance, resolve, wildcard_candidates
from engine.formats.stage import Entrant, Exit, Seating, SeatingState, Stage, Standing, shared_ranks
from engine.formats.standings import Meeting, MeetingOutcome, cross_table, meetings
from engine.formats.swaps import swap
from engine.formats.tiebreaks import separation
from engine.formats.ties import LineUp, Rubber, Tie

__all__ = [
    "FORMATS",
    "Bye",
    "Downstream",
    "Entrant",
    "Exit",
    "Facts",
    "Fixture",
    "FixtureKind",
    "Format",
    "Impact",
    "LineUp",
    "Meeting",
    "MeetingOutcome",
    "Place",
    "Plan",
    "PlayoffNeeded",
    "Rank",
    "Record",
    "Rubber",
    "Seating",
    "SeatingState",
    "Section",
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
    "round_name",
    "seeded",
    "separation",
    "shared_ranks",
    "slot_name",
    "swap",
    "wildcard_candidates",
]
