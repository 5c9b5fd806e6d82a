"""What a place in a match is worth."""

from collections.abc import Mapping, Sequence
from typing import Literal

Outcome = Literal["win", "draw", "loss"]

POINTS: Mapping[Outcome, int] = {"win": 22, "draw": 7, "loss": 3}
"""What an online result pays, to each partner in full."""

SCORES: Mapping[Outcome, float] = {"win": 1.0, "draw": 0.5, "loss": 0.0}
"""What a result counts for in a rating."""


def outcome(places: Sequence[int], side: int) -> Outcome:
    """The best place alone is a win, and a share of it is a draw."""
    if places[side] > min(places):
        return "loss"
    return "draw" if places.count(places[side]) > 1 else "win"


def share_of_score(games: Sequence[Sequence[int]], side: int) -> float | None:
    """A side's part of all the points in a match's games. None if there were no points."""
    total = sum(map(sum, games))
    return sum(game[side] for game in games) / total if total else None
