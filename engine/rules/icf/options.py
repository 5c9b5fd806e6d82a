"""What an event may change inside an ICF board."""

from typing import Annotated, Literal

from engine.options import Ask
from engine.rules.points import QueenCutoff, QueenOptions
from engine.words import N_


class IcfOptions(QueenOptions, frozen=True, kw_only=True):
    queen_cutoff: QueenCutoff = 22
    last_man_with_foul: Annotated[
        Literal["lose_board", "play_on"],
        Ask(
            N_("Last man with a foul"),
            N_(
                "For a last man pocketed with the striker or improperly. End-game cases 1, 6 and 7 lose the "
                "board, but laws 73, 77 and 98 can be read as returning the men."
            ),
            {"lose_board": N_("The board is lost"), "play_on": N_("The men return and play goes on")},
            on_strokes=True,
        ),
    ] = "lose_board"
    stroke_seconds: Annotated[
        int | None,
        Ask(
            N_("Seconds for a stroke"),
            N_("Shows the umpire a stroke clock. The Laws allow 15 seconds."),
            limits=(1, 3600),
        ),
    ] = None
