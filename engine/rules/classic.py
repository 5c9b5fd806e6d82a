"""Classic carrom: each side owns a colour, and a penalty that cannot be paid is owed."""

from collections.abc import Iterator
from functools import partial

from engine.rules import casual
from engine.rules.book import Book
from engine.rules.checks import check_both_have_men
from engine.rules.effects import Cite, Effect, End, EndBoard, Owe, ReturnMan, Strike
from engine.rules.incidents import Jump, Timeout
from engine.rules.length import MANY_BOARDS, Scoring
from engine.rules.play import Play
from engine.rules.points import QueenOptions, board_points, is_past_cutoff
from engine.rules.ruleset import RuleSet
from engine.words import N_

BOOK = Book("classic", casual.CITATION)
stated, house = BOOK.stated, BOOK.house

BOOK.topic(N_("Set-up"), in_play=False)
house("seating", "", casual.PARTNERS)
stated("forwards", "", casual.FORWARDS)
stated("colours", "", N_("Each side owns a colour, and white breaks."))
house("toss", "", N_("A toss decides who is white for the first board."))

BOOK.topic(N_("A stroke"))
TURN = stated("turn", "1", N_("Pocketing an own coin keeps the turn."))
COUNTS = stated(
    "coin-counts", "1", N_("A pocketed coin stays down and counts for its owner, whoever pocketed it.")
)
STROKE_CLOCK = house("stroke-clock", "", casual.STROKE_CLOCK)

COMMON = casual.Common(BOOK, stated=True)
OWN_COVER = stated("own-cover", "2", N_("Only an own coin covers the queen."))
PENALTY = stated(
    "penalty", "3", N_("A foul returns every own coin from that stroke, and one more as a penalty.")
)
OWED = stated(
    "penalty-owed",
    "3",
    N_(
        "With no coin to give, the penalty is owed. It is paid with the next own coin that drops, even one "
        "the opponent sinks."
    ),
)
DEBTS = house(
    "debts",
    "3",
    N_(
        "Debts add up, and lapse with the board. A coin taken for a debt still keeps the turn and still "
        "covers."
    ),
)

BOOK.topic(N_("The end of the board"))
LAST_COIN = stated("last-coin", "4", N_("While the queen is not covered, a side's last coin comes back."))
LAST_COIN_TURN = house(
    "last-coin-turn",
    "4",
    N_("The last coin comes back whoever pocketed it. If it was the shooter's own, the turn ends."),
)
WIN = stated(
    "win",
    "5",
    N_(
        "A side with no coin left wins the board once the queen is covered. It scores one for each coin the "
        "opponent has left, and the queen's points if it covered her."
    ),
)
QUEEN_CUTOFF = house(
    "queen-cutoff", "5", N_("Where a cut-off is set, the queen earns nothing for a side that has reached it.")
)
WIN_BOTH = house(
    "both-empty",
    "5",
    N_("If both sides empty on one stroke, the shooter wins. A won board scores at least 1."),
)

BOOK.topic(N_("The match"), in_play=False)
stated("games", "6", N_("A match is one board, or runs to 13 or 25 points."))
house(
    "counting",
    "5",
    N_(
        "Either side's cover lets a side win. Penalties are paid before the coins are counted, and a "
        "returned queen does not replace one."
    ),
)
house(
    "break-order",
    "6",
    N_(
        "The break, and white, alternate. There is no limit on boards and no cut-off for the queen, unless "
        "the organizers set them."
    ),
)
casual.add_match_rules(BOOK)

ClassicPlay = Play[QueenOptions]


def coins_count(play: ClassicPlay) -> Iterator[Effect]:
    yield Strike(TURN)
    yield from play.credits(COUNTS)


def queen(play: ClassicPlay) -> Iterator[Effect]:
    return COMMON.queen_by_own(OWN_COVER, play)


def penalty(play: ClassicPlay) -> Iterator[Effect]:
    """A foul costs this stroke's own coins and one more."""
    if not play.faults:
        return
    if play.own:
        yield ReturnMan(PENALTY, play.side, play.side, play.own)
    yield ReturnMan(PENALTY, play.side, play.side) if play.down(play.side) else Owe(OWED, play.side)


def debts(play: ClassicPlay) -> Iterator[Effect]:
    yield from play.debts_paid(OWED)
    if play.own and play.before.owed[play.side]:
        yield Cite(DEBTS)


def last_coin(play: ClassicPlay) -> Iterator[Effect]:
    """A last coin wins once the queen is covered, and until then comes back."""
    for side in (play.side, 1 - play.side):
        now = play.now
        if now.left[side]:
            continue
        if now.covered_by is None:
            yield ReturnMan(LAST_COIN, side, side)
            if side == play.side:
                play.lose_turn(LAST_COIN_TURN)
        else:
            points = board_points(play.options, now.left[1 - side], now.queen == side, now.score[side])
            if now.queen == side and is_past_cutoff(play.options, now.score[side]):
                yield Cite(QUEEN_CUTOFF)
            rule = WIN if now.left[1 - side] else WIN_BOTH
            yield EndBoard(rule, End(winner=side, points=points, queen=now.covered_by))


def turn(play: ClassicPlay) -> Iterator[Effect]:
    return COMMON.turn(play, play.own > 0, TURN)


CLASSIC = RuleSet(
    book=BOOK,
    title=N_("Classic carrom"),
    summary=N_("The game as played at home. Clear your colour and score the coins your opponent has left."),
    man=N_("coin"),
    men=N_("coins"),
    colours=(N_("white"), N_("black")),
    options=QueenOptions(),
    scoring=Scoring(counts="points", keys=MANY_BOARDS, board_minutes=8),
    faults=casual.FAULTS,
    steps=(coins_count, COMMON.foul, queen, penalty, debts, last_coin, turn),
    incidents={Timeout: partial(COMMON.timeout, STROKE_CLOCK), Jump: COMMON.jump},
    check=lambda position, options: check_both_have_men(position),
    debts=True,
    essentials=lambda options: casual.rules_of_play(BOOK),
    points=board_points,
)
