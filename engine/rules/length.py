"""How boards add up to games, and games to a match: the settings that a stage gives under `match`."""

from typing import Annotated, Literal

from msgspec import Struct

from engine.options import Ask, Options
from engine.words import N_


class Length(Options, frozen=True, kw_only=True):
    """A match's settings, but for those that bear on a single board."""

    games: Annotated[
        int,
        Ask(N_("Games in a match"), N_("The best of this many. It must be an odd number."), limits=(1, 9)),
    ] = 1
    target: Annotated[
        int,
        Ask(N_("Points to win a game"), N_("A higher total counts as this many."), limits=(1, 999)),
    ] = 25
    boards: Annotated[
        int | None,
        Ask(
            N_("Most boards in a game"),
            N_("After this many, the leader wins. Leave it empty for no limit."),
            limits=(1, 99),
        ),
    ] = None
    minutes: Annotated[
        int | float | None,
        Ask(
            N_("Minutes in a game"),
            N_("When time is up, the board in play is finished and the leader wins."),
            limits=(0.01, 1440),
        ),
    ] = None
    board_minutes: Annotated[
        int | float | None,
        Ask(
            N_("Minutes in a board"),
            N_("When time is up, the side that is ahead in that board wins it."),
            limits=(0.01, 1440),
        ),
    ] = None
    decided_by: Annotated[
        Literal["points", "boards"],
        Ask(
            N_("A game is decided by"),
            N_("When boards decide, a game is the best of its most boards."),
            {"points": N_("Points"), "boards": N_("Boards won")},
        ),
    ] = "points"
    when_level: Annotated[
        Literal["usual", "extra_board", "draw", "shoot_out"],
        Ask(
            N_("When a game ends level"),
            N_("A match that needs a winner is never drawn."),
            {
                "usual": N_("One more board, but a draw in a one-game league match"),
                "extra_board": N_("One more board"),
                "draw": N_("A draw"),
                "shoot_out": N_("A shoot-out"),
            },
        ),
    ] = "usual"
    change_after_board: Annotated[
        int | None,
        Ask(
            N_("Change sides in the deciding game after board"),
            N_("Sides change sooner if one is half way to the target. Leave it empty to change only then."),
            limits=(1, 99),
        ),
    ] = None
    protest_minutes: Annotated[
        int | None,
        Ask(
            N_("Minutes to protest"),
            N_("Counted from the end of the board. Leave it empty for no limit."),
            limits=(1, 1440),
        ),
    ] = None
    protest_fee: Annotated[
        int | float | None,
        Ask(
            N_("Protest fee"),
            N_("In the event's currency. It is refunded if the protest is upheld."),
            limits=(0, 1_000_000),
        ),
    ] = None

    @property
    def moot(self) -> tuple[str, ...]:
        """The keys that the other settings leave with nothing to decide."""
        return ("target",) * (self.decided_by == "boards") + ("change_after_board",) * (self.games == 1)


class Scoring(Struct, frozen=True, kw_only=True):
    """How a rule set's matches are scored, and which settings they have."""

    counts: Literal["left", "points", "men", "values"]
    """The score: men `left` in the only board; `points` over a game of boards; or, with one board to a
    game, `men` pocketed or their `values`."""
    keys: tuple[str, ...]
    """The fields of `Length` that a stage may set."""
    usual: Length = Length()
    board_minutes: float
    """Our estimate of one board at a real table. A forecast uses it until it has durations of its own."""


ONE_BOARD = ("games", "board_minutes")
MANY_BOARDS = ("games", "target", "boards", "minutes", "board_minutes", "decided_by", "when_level")
