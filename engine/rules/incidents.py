"""What can happen inside a board besides a stroke. `RuleSet.incidents` says which a rule set knows.

A match's log holds these as they are, so they are bounded, tagged and timed like its other entries.
"""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

Side = Annotated[int, Meta(ge=0, le=7)]
Seat = Annotated[int, Meta(ge=0, le=15)]
FaultKey = Annotated[str, Meta(max_length=40)]


class Fact(
    Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True
):
    """Something that happened in a match."""

    at: Annotated[datetime, Meta(tz=True)] | None = None
    """The umpire's time. Without it the clocks stand where the entry before left them."""


class Foul(Fact, frozen=True, tag="foul"):
    """A foul between strokes, by a seat in turn or out of it."""

    seat: Seat
    fault: FaultKey | None = None


class Timeout(Fact, frozen=True, tag="timeout"):
    """The stroke clock ran out on the seat in turn."""


class Pass(Fact, frozen=True, tag="pass"):
    """The seat in turn gives up the turn."""


class Jump(Fact, frozen=True, tag="jump"):
    """A piece left the board."""

    piece: Literal["man", "queen", "striker"] = "man"


class Waive(Fact, frozen=True, tag="waive"):
    """The men that `side` has to put back stay down: waived, or forfeited by forgetting them."""

    side: Side
    forfeited: bool = False


class Defer(Fact, frozen=True, tag="defer"):
    """There is no room yet for the men that `side` has to put back."""

    side: Side


class UnnoticedCover(Fact, frozen=True, tag="unnoticed_cover"):
    """Nobody noticed in time that `side` failed to cover the queen, so she counts as covered."""

    side: Side


class LoseBoard(Fact, frozen=True, tag="lose_board"):
    """`side` did something that costs the whole board."""

    side: Side
    offence: Literal["out_of_turn", "left_seat", "played_during_appeal", "disturbed_board"]


class Replay(Fact, frozen=True, tag="replay"):
    """The board is cancelled and played again."""

    cause: Literal["outside_event", "no_room"] = "outside_event"


class MissingPartner(Fact, frozen=True, tag="missing_partner"):
    """A seat is empty, or with `missing` false its player has come."""

    seat: Seat
    missing: bool = True


class Departure(Fact, frozen=True, tag="departure"):
    """`side` is out. A match's log says why: a walkover, a retirement or a disqualification."""

    side: Side


Incident = (
    Foul
    | Timeout
    | Pass
    | Jump
    | Waive
    | Defer
    | UnnoticedCover
    | LoseBoard
    | Replay
    | MissingPartner
    | Departure
)
