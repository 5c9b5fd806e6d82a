"""Online carrom: one board, first to nine, and at most 150 strokes."""

from collections.abc import Iterator

from engine.options import Options
from engine.rules import casual
from engine.rules.book import Book
from engine.rules.checks import board_is_over, check_both_have_men
from engine.rules.effects import Cite, Effect, End, EndBoard, Leave, ReturnMan, RunOut, Strike
from engine.rules.incidents import Departure, Jump, Timeout
from engine.rules.length import ONE_BOARD, Scoring
from engine.rules.play import Play
from engine.rules.position import Position
from engine.rules.ruleset import RuleSet
from engine.words import N_

STROKE_CAP = 150
TIMEOUTS_TO_LEAVE = 3

BOOK = Book("online", casual.CITATION)
stated, house = BOOK.stated, BOOK.house

BOOK.topic(N_("Set-up"), in_play=False)
stated("seating", "", casual.PARTNERS)
house("forwards", "", casual.FORWARDS)
stated("toss", "", N_("The breaker is drawn at random."))
house("colours", "", N_("The breaker plays light."))

BOOK.topic(N_("A stroke"))
TURN = stated("turn", "1", N_("Pocketing an own man keeps the turn."))
COUNTS = stated(
    "man-counts", "1", N_("A pocketed man counts for its owner. Pocketing an opponent's man is no foul.")
)

COMMON = casual.Common(BOOK, stated=True)
OWN_COVER = stated("own-cover", "2", N_("Only an own man covers the queen. She carries no points."))
PENALTY = stated(
    "penalty",
    "3",
    N_("A foul returns one of the side's pocketed men near the centre, even if the stroke sank one."),
)
QUEEN_PAYS = stated(
    "queen-is-penalty", "3", N_("If a foul sends the queen back, her return is the whole penalty.")
)
NOTHING_DOWN = house(
    "nothing-down",
    "3",
    N_("A man from the same stroke can be the one returned. With none down, nothing is owed."),
)

BOOK.topic(N_("The end of the board"))
NINTH = stated(
    "ninth-man",
    "4",
    N_("While the queen is not covered, a side's ninth man comes straight back and play goes on."),
)
NINTH_ANYONE = house(
    "ninth-man-anyone",
    "4",
    N_(
        "The ninth man comes back whoever pocketed it. A shooter who sank their own without a foul keeps "
        "the turn."
    ),
)
WIN = stated("win", "5", N_("A side wins with nine men down, once either side has covered the queen."))
WIN_GIFTED = house(
    "win-gifted",
    "5",
    N_("A side also wins when the opponent sinks its ninth man. If both ninths stay down, the shooter wins."),
)
CAP = stated(
    "stroke-cap", "6", N_("After 150 strokes in all, the side with more men down wins. Level is a draw.")
)
TIMEOUT = stated("stroke-clock", "7", N_("A turn left unplayed for two minutes goes to the other side."))
TIMEOUTS = house(
    "timeouts",
    "7",
    N_(
        "An unplayed turn counts as a stroke that pocketed nothing. Three in a row by one player count as "
        "leaving."
    ),
)
LEAVING = stated("leaving", "8", N_("Leaving forfeits the match, for the partner too."))

BOOK.topic(N_("The match"), in_play=False)
stated("games", "", N_("A match is one board."))
house(
    "drawn-knockout",
    "6",
    N_(
        "The last stroke is judged in full before the men are counted. In a knockout, a drawn board is "
        "replayed."
    ),
)
casual.add_match_rules(BOOK)

OnlinePlay = Play[Options]


def men_count(play: OnlinePlay) -> Iterator[Effect]:
    yield Strike(TURN)
    yield from play.credits(COUNTS)


def queen(play: OnlinePlay) -> Iterator[Effect]:
    return COMMON.queen_by_own(OWN_COVER, play)


def penalty(play: OnlinePlay) -> Iterator[Effect]:
    if not play.faults:
        return
    if play.queen_in_play:
        yield Cite(QUEEN_PAYS)
    elif play.down(play.side):
        yield ReturnMan(PENALTY, play.side, play.side)
    else:
        yield Cite(NOTHING_DOWN)


def ninth_man(play: OnlinePlay) -> Iterator[Effect]:
    """A ninth man wins once the queen is covered, and until then comes back."""
    for side in (play.side, 1 - play.side):
        if play.now.left[side]:
            continue
        if play.now.covered_by is None:
            yield ReturnMan(NINTH if side == play.side else NINTH_ANYONE, side, side)
        else:
            rule = WIN if play.now.left[1 - play.side] else WIN_GIFTED
            yield EndBoard(rule, End(winner=side, queen=play.now.covered_by))


def stroke_cap(play: OnlinePlay) -> Iterator[Effect]:
    now = play.now
    if now.strokes < STROKE_CAP:
        return
    if now.left[0] == now.left[1]:
        yield EndBoard(CAP, End(tied=(0, 1), queen=now.covered_by))
    else:
        yield EndBoard(CAP, End(winner=now.left.index(min(now.left)), queen=now.covered_by))


def turn(play: OnlinePlay) -> Iterator[Effect]:
    return COMMON.turn(play, play.own > 0, TURN)


def timeout(play: OnlinePlay, incident: Timeout) -> Iterator[Effect]:
    yield RunOut(TIMEOUT)
    if play.now.timeouts.count(play.now.seat) >= TIMEOUTS_TO_LEAVE:
        yield Cite(TIMEOUTS)
        yield from departure(play, Departure(play.side))
    yield from play.break_off(TIMEOUT, COMMON.failed)
    yield from stroke_cap(play)
    yield play.next_turn(TURN)


def departure(play: OnlinePlay, incident: Departure) -> Iterator[Effect]:
    yield Leave(LEAVING, incident.side)
    yield EndBoard(LEAVING, End(winner=1 - incident.side, queen=play.now.covered_by, forfeit=incident.side))


def check(position: Position, options: Options) -> None:
    check_both_have_men(position)
    if position.strokes >= STROKE_CAP or position.absent:
        raise board_is_over()


ONLINE = RuleSet(
    book=BOOK,
    title=N_("Online carrom"),
    summary=N_("One quick board. The first side with nine men down wins, once the queen is covered."),
    man=N_("man"),
    men=N_("men"),
    colours=(N_("light"), N_("dark")),
    options=Options(),
    scoring=Scoring(counts="men", keys=ONE_BOARD, board_minutes=10),
    faults=casual.FAULTS,
    steps=(men_count, COMMON.foul, queen, penalty, ninth_man, stroke_cap, turn),
    incidents={Timeout: timeout, Departure: departure, Jump: COMMON.jump},
    check=check,
    essentials=lambda options: casual.rules_of_play(BOOK),
    turn_seconds=120,
)
