"""How a match came out, for any number of sides."""

from typing import Literal

from msgspec import Struct

Ending = Literal[
    "played",
    "time",
    "sudden_death",
    "decision",
    "conceded",
    "walkover",
    "double_walkover",
    "retirement",
    "disqualification",
]


class Result(Struct, frozen=True, kw_only=True):
    """Every tuple but `absent` is indexed by side."""

    places: tuple[int, ...]
    """Each side's rank from 1. Level sides share a rank and the next is skipped: (2, 1, 2, 4)."""
    ending: Ending = "played"
    games: tuple[tuple[int, ...], ...] = ()
    """Each game's points, capped at the target. Empty when the match is not scored in games."""
    left: tuple[int, ...] | None = None
    """Men left on the board, when that is the score."""
    absent: tuple[int, ...] = ()
    """Sides that did not come, retired or were disqualified. They are placed last and never go on."""
