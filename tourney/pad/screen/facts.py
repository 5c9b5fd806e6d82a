"""All that a pad's screen depends on, in the reader's language."""

from collections.abc import Callable
from datetime import datetime

from msgspec import Struct

from engine.match import LogEntry, Result, State, Terms, Verdict
from engine.rules import Names
from tourney.events.colours import Colour
from tourney.pad.screen.schemas import PadClock

PLAYERS_ENTER = {"toss", "breaker", "start", "pause", "resume", "time_up", "board", "sudden_death", "lot"}
PLAYERS_ENTER |= {"undo", "confirm"}
"""No other entry: these cannot finish a match, but for `confirm`, which is the opponent's."""


class PadRow(Struct, frozen=True):
    """A row of the match's log."""

    id: str
    entry: LogEntry
    ruling: Verdict
    state: State
    is_fixed: bool = False
    """Only the organizer can undo it."""


Log = Callable[[int], PadRow]
"""By sequence number, from 1."""


class PadMatch(Struct, frozen=True, kw_only=True):
    id: str
    entries: list[str | None]
    name: str
    title: str
    subtitle: str
    terms: Terms
    names: Names
    colours: list[Colour | None]
    """By side, where the organizer has chosen them."""
    breaker: int | None
    """The seat that the draw gave the break to."""
    withdrawn: tuple[int, ...]
    disqualified: tuple[int, ...]
    state: State
    seq: int
    result: Result | None
    idle: str
    """Why it cannot be played, unless it is finished or can be."""
    takes_entries: bool
    grace_ends: int | None
    round_clock: PadClock | None
    bell: datetime | None
    """When the round clock ends it."""
    held: bool = False
    is_for_a_player: bool = False
    """Where the players score their own table."""
    awaits_an_opponent: bool = False
