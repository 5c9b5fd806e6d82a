"""What can happen inside a board besides a stroke. `RuleSet.incidents` says which a rule set knows."""

from typing import Literal

from msgspec import Struct


class _Incident(Struct, frozen=True, tag_field="what", forbid_unknown_fields=True):
    pass


class Violation(_Incident, frozen=True, tag="violation"):
    """A foul between strokes, in turn or out of it. `fault` is a key of `RuleSet.faults`."""

    seat: int
    fault: str | None = None


class Timeout(_Incident, frozen=True, tag="timeout"):
    """The seat in turn ran out of time."""


class Pass(_Incident, frozen=True, tag="pass"):
    """The seat in turn gives up the turn without a stroke."""


class Jump(_Incident, frozen=True, tag="jump"):
    """A piece left the board."""

    piece: Literal["man", "queen", "striker"] = "man"


class Waiver(_Incident, frozen=True, tag="waiver"):
    """The men that `side` has to put back stay down: waived, or forfeited by forgetting them."""

    side: int
    forfeited: bool = False


class Deferral(_Incident, frozen=True, tag="deferral"):
    """There is no room yet for the men that `side` has to put back."""

    side: int


class UnnoticedCover(_Incident, frozen=True, tag="unnoticed_cover"):
    """`side` failed to cover the queen, and nobody noticed before the next stroke."""

    side: int


class LostBoard(_Incident, frozen=True, tag="lost_board"):
    """`side` did something that costs the whole board."""

    side: int
    offence: Literal["out_of_turn", "left_seat", "played_during_appeal", "disturbed_board"]


class Replay(_Incident, frozen=True, tag="replay"):
    """The umpire cancels the board."""

    cause: Literal["outside_event", "no_room"] = "outside_event"


class Departure(_Incident, frozen=True, tag="departure"):
    """`side` is absent, has withdrawn or is disqualified."""

    side: int


class EmptySeat(_Incident, frozen=True, tag="empty_seat"):
    """One partner is missing, or with `empty` false has come back."""

    seat: int
    empty: bool = True


Incident = (
    Violation
    | Timeout
    | Pass
    | Jump
    | Waiver
    | Deferral
    | UnnoticedCover
    | LostBoard
    | Replay
    | Departure
    | EmptySeat
)
