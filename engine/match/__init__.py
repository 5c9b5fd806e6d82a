"""A match as a log of entries, folded into toss, clock, games and result."""

from engine.match import entries
from engine.match.clock import Clock
from engine.match.durations import Duration, duration, length_in_words
from engine.match.entries import LogEntry
from engine.match.gates import IS_FINISHED, IS_FIXED, allowed, entry_types
from engine.match.log import begin, forfeit, read_entry, record, with_breaker
from engine.match.memory import Match
from engine.match.places import walkover_result
from engine.match.presets import PRESETS, Preset
from engine.match.result import Ending, Result
from engine.match.state import (
    Board,
    Game,
    Mismatch,
    Note,
    Protest,
    State,
    Step,
    SuddenDeath,
    Toss,
    Verdict,
)
from engine.match.terms import (
    Conditions,
    Terms,
    check_terms,
    conditions_of,
    match_options,
    rules_of,
)
from engine.match.typed import mismatch_in_words, mismatches, result_of
from engine.match.wording import Words, describe, what_next

__all__ = [
    "IS_FINISHED",
    "IS_FIXED",
    "PRESETS",
    "Board",
    "Clock",
    "Conditions",
    "Duration",
    "Ending",
    "Game",
    "LogEntry",
    "Match",
    "Mismatch",
    "Note",
    "Preset",
    "Protest",
    "Result",
    "State",
    "Step",
    "SuddenDeath",
    "Terms",
    "Toss",
    "Verdict",
    "Words",
    "allowed",
    "begin",
    "check_terms",
    "conditions_of",
    "describe",
    "duration",
    "entries",
    "entry_types",
    "forfeit",
    "length_in_words",
    "match_options",
    "mismatch_in_words",
    "mismatches",
    "read_entry",
    "record",
    "result_of",
    "rules_of",
    "walkover_result",
    "what_next",
    "with_breaker",
]
