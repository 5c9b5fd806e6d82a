"""Freestyle carrom: nobody owns a colour, and every coin has a value."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from engine.options import Ask, Options
from engine.rules import casual
from engine.rules.book import Book
from engine.rules.checks import board_is_over
from engine.rules.effects import Credit, Effect, End, EndBoard, Owe, Pay, ReturnMan, Strike
from engine.rules.incidents import Jump, Timeout
from engine.rules.length import ONE_BOARD, Scoring
from engine.rules.play import Play
from engine.rules.position import Position
from engine.rules.ruleset import RuleSet
from engine.words import N_

WHITE, BLACK = 0, 1

BOOK = Book("freestyle", casual.CITATION)
stated, house = BOOK.stated, BOOK.house

BOOK.topic(N_("Set-up"), in_play=False)
house("seating", "", casual.PARTNERS)
stated("forwards", "", casual.FORWARDS)
house("toss", "", N_("A toss decides who breaks."))

BOOK.topic(N_("A stroke"))
SCORES = stated(
    "coin-scores",
    "1",
    N_(
        "Any coin scores for whoever pockets it, normally white 20 and black 10. The queen scores 50 once "
        "any coin covers her."
    ),
)
TURN = stated("turn", "2", N_("The shooter continues while scoring."))
STROKE_CLOCK = house("stroke-clock", "", casual.STROKE_CLOCK)

COMMON = casual.Common(BOOK, stated=False)
PENALTY = house(
    "penalty",
    "3",
    N_(
        "A foul returns every coin from that stroke, and the offender's lowest-value coin, whose points go "
        "with it."
    ),
)
OWED = house(
    "penalty-owed",
    "3",
    N_(
        "With no coin to give, the penalty is owed. It is paid with the lowest-value coin as soon as they "
        "hold one, and that stroke still keeps the turn and still covers."
    ),
)

BOOK.topic(N_("The end of the board"))
LAST_COIN = house(
    "last-coin",
    "4",
    N_(
        "If no coin is left and the queen is not covered, the lowest-value coin of that stroke returns "
        "unscored and the turn ends."
    ),
)
WIN = stated("win", "5", N_("When the board is clear, the most points wins."))
DRAW = house("draw", "5", N_("Equal points are a draw."))

BOOK.topic(N_("The match"), in_play=False)
stated("games", "5", N_("A match is one board."))
house("drawn-knockout", "5", N_("After a draw in a knockout, whoever covered the queen goes through."))
casual.add_match_rules(BOOK)

_VALUES = (0, 1000)


class FreestyleOptions(Options, frozen=True, kw_only=True):
    white_value: Annotated[
        int,
        Ask(
            N_("Points for a white coin"),
            N_("Whoever pockets it scores these."),
            limits=_VALUES,
            on_strokes=True,
        ),
    ] = 20
    black_value: Annotated[
        int,
        Ask(
            N_("Points for a black coin"),
            N_("Whoever pockets it scores these."),
            limits=_VALUES,
            on_strokes=True,
        ),
    ] = 10
    queen_value: Annotated[
        int,
        Ask(
            N_("Points for the queen"),
            N_("Whoever covers her scores these."),
            limits=_VALUES,
            on_strokes=True,
        ),
    ] = 50


FreestylePlay = Play[FreestyleOptions]


def totals(options: FreestyleOptions, position: Position) -> tuple[int, ...]:
    return tuple(
        held[WHITE] * options.white_value
        + held[BLACK] * options.black_value
        + (position.queen == side) * options.queen_value
        for side, held in enumerate(position.taken)
    )


def _cheapest(options: FreestyleOptions, coins: Sequence[int]) -> int:
    """The colour of the lowest-value coin among `coins`, which hold at least one."""
    lower, higher = (WHITE, BLACK) if options.white_value < options.black_value else (BLACK, WHITE)
    return lower if coins[lower] else higher


def coins_score(play: FreestylePlay) -> Iterator[Effect]:
    yield Strike(TURN)
    for colour, count in enumerate(play.stroke.pocketed):
        if count:
            yield Credit(SCORES, play.side, colour, count)


def queen(play: FreestylePlay) -> Iterator[Effect]:
    return COMMON.queen(play, covers=any(play.stroke.pocketed))


def penalty(play: FreestylePlay) -> Iterator[Effect]:
    """A foul costs this stroke's coins and the cheapest one held."""
    if not play.faults:
        return
    for colour, count in enumerate(play.stroke.pocketed):
        if count:
            yield ReturnMan(PENALTY, play.side, colour, count)
    held = play.now.taken[play.side]
    yield ReturnMan(PENALTY, play.side, _cheapest(play.options, held)) if any(held) else Owe(OWED, play.side)


def debts(play: FreestylePlay) -> Iterator[Effect]:
    for side in range(play.now.sides):
        while play.now.owed[side] and any(play.now.taken[side]):
            yield Pay(OWED, side, _cheapest(play.options, play.now.taken[side]))


def clear_board(play: FreestylePlay) -> Iterator[Effect]:
    if any(play.now.left):
        return
    if play.now.covered_by is None:
        yield ReturnMan(LAST_COIN, play.side, _cheapest(play.options, play.stroke.pocketed))
        play.lose_turn(LAST_COIN)
        return
    points = totals(play.options, play.now)
    if points[0] == points[1]:
        yield EndBoard(DRAW, End(tied=(0, 1), queen=play.now.covered_by, totals=points))
    else:
        yield EndBoard(WIN, End(winner=points.index(max(points)), queen=play.now.covered_by, totals=points))


def turn(play: FreestylePlay) -> Iterator[Effect]:
    return COMMON.turn(play, any(play.stroke.pocketed), TURN)


def check(position: Position, options: FreestyleOptions) -> None:
    if not any(position.left):
        raise board_is_over()


FREESTYLE = RuleSet(
    book=BOOK,
    title=N_("Freestyle carrom"),
    summary=N_("Pocket any coin you like. When the board is clear, the most points wins."),
    man=N_("coin"),
    men=N_("coins"),
    colours=(N_("white"), N_("black")),
    options=FreestyleOptions(),
    scoring=Scoring(counts="values", keys=ONE_BOARD, board_minutes=10),
    faults=casual.FAULTS,
    steps=(coins_score, COMMON.foul, queen, penalty, debts, clear_board, turn),
    incidents={Timeout: partial(COMMON.timeout, STROKE_CLOCK), Jump: COMMON.jump},
    check=check,
    essentials=lambda options: casual.rules_of_play(BOOK),
    owned=False,
    breaker_takes_first_colour=False,
    debts=True,
    count_values=totals,
    queen_breaks_tie=True,
)
