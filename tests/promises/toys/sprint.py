"""A toy rule set: three coins each, no queen to cover, and turns that always alternate."""

from engine.options import Options
from engine.rules import casual
from engine.rules.book import Book
from engine.rules.checks import check_both_have_men
from engine.rules.effects import End, EndBoard, Strike
from engine.rules.length import ONE_BOARD, Scoring
from engine.rules.ruleset import RuleSet

BOOK = Book("sprint", casual.CITATION)
BOOK.topic("A stroke")
TURN = BOOK.stated("turn", "1", "Every stroke ends the turn.")
WIN = BOOK.stated("win", "2", "The first side with no coin left wins.")


def coins_count(play):
    yield Strike(TURN)
    yield from play.credits(TURN)


def last_coin(play):
    if 0 in play.now.left:
        yield EndBoard(WIN, End(winner=play.now.left.index(0)))


def turn(play):
    play.lose_turn(TURN)
    yield play.next_turn(TURN)


SPRINT = RuleSet(
    book=BOOK,
    title="Sprint carrom",
    summary="Three coins each, and one stroke a turn.",
    man="coin",
    men="coins",
    colours=("white", "black"),
    options=Options(),
    scoring=Scoring(counts="men", keys=ONE_BOARD, board_minutes=2),
    faults=(),
    steps=(coins_count, last_coin, turn),
    incidents={},
    check=lambda position, options: check_both_have_men(position),
    essentials=lambda options: (TURN, WIN),
    count_men=lambda options: 3,
)
