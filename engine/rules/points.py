"""What a board is worth where the winner scores the loser's men and the queen."""

from typing import Annotated

from engine.options import Ask, Options
from engine.words import N_

QueenPoints = Annotated[
    int,
    Ask(
        N_("Points for the queen"),
        N_("The winner of a board adds these if it covered her."),
        limits=(0, 99),
        in_match=True,
        on_strokes=True,
    ),
]
QueenCutoff = Annotated[
    int | None,
    Ask(
        N_("The queen stops counting at"),
        N_("A side that starts a board on this score or more gets nothing for her."),
        limits=(0, 9999),
        in_match=True,
        on_strokes=True,
    ),
]


class QueenOptions(Options, frozen=True, kw_only=True):
    queen_points: QueenPoints = 3
    queen_cutoff: QueenCutoff = None


def board_points(options: QueenOptions, men_left: int, has_queen: bool, score: int) -> int:
    """`score` is the winner's before this board. A won board is never worth nothing."""
    return max(1, men_left + options.queen_points * (has_queen and not is_past_cutoff(options, score)))


def is_past_cutoff(options: QueenOptions, score: int) -> bool:
    return options.queen_cutoff is not None and score >= options.queen_cutoff
