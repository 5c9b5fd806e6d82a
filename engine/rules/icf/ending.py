"""The end of an ICF board: laws 52-55 and 102-112, and the 22 cases that umpires know by number."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from engine.rules.effects import Cite, CoverQueen, Effect, End, EndBoard
from engine.rules.icf import book
from engine.rules.icf.options import IcfOptions
from engine.rules.play import Play
from engine.rules.points import board_points, is_past_cutoff

IcfPlay = Play[IcfOptions]

# For each state of the queen and whose last man dropped: the case without the striker, and with it.
_CASES = {
    "covered": {"mine": (1, 1), "theirs": (2, 3), "both": (4, 5)},
    "dropped": {"mine": (6, 7), "theirs": (8, 9), "both": (10, 11)},
    "board": {"mine": (12, 13), "theirs": (14, 15), "both": (16, 17)},
    "pending": {"mine": (18, 18), "theirs": (19, 20), "both": (21, 22)},
}


def won_by(play: IcfPlay, winner: int) -> End:
    """The queen counts for the winner unless the loser had covered her."""
    now, loser = play.now, 1 - winner
    queen = loser if now.queen == loser else winner
    points = board_points(play.options, now.left[loser], queen == winner, now.score[winner])
    return End(winner=winner, points=points, claimable=0, queen=queen)


def end_board(play: IcfPlay, rule: str, end: End) -> Iterator[Effect]:
    if (
        end.queen is not None
        and end.queen == end.winner
        and is_past_cutoff(play.options, play.now.score[end.queen])
    ):
        yield Cite(book.QUEEN_CUTOFF)
    yield EndBoard(rule, end)


def last_man(play: IcfPlay) -> Iterator[Effect]:
    mine, theirs = not play.now.left[play.side], not play.now.left[1 - play.side]
    if not mine and not theirs:
        return
    before = play.before.queen
    queen = "dropped" if play.stroke.queen else before if isinstance(before, str) else "covered"
    last = "both" if mine and theirs else "mine" if mine else "theirs"
    case = book.CASE[_CASES[queen][last][play.stroke.striker]]
    if mine and not play.faults and queen != "board":
        yield from _shooter_wins(play, book.WIN if last == "mine" and queen != "dropped" else case)
    elif last == "mine" and queen == "pending":
        yield Cite(case)
    elif last == "mine" and queen != "board" and play.options.last_man_with_foul == "play_on":
        yield Cite(book.LAST_MAN_PLAY_ON)
    else:
        yield from _shooter_loses(play, case)


def _shooter_wins(play: IcfPlay, rule: str) -> Iterator[Effect]:
    if play.queen_in_play:
        yield CoverQueen(book.QUEEN_TOGETHER if play.stroke.queen else book.COVERED, play.side)
    slam = _slam(play)
    if slam:
        yield Cite(book.WHITE_SLAM if slam == "white" else book.BLACK_SLAM)
    yield from end_board(play, rule, replace(won_by(play, play.side), slam=slam))


def _slam(play: IcfPlay) -> Literal["white", "black"] | None:
    """The board's first turn is always white's, and its second black's."""
    if play.side == play.now.side_of(play.now.breaker):
        return "white" if play.now.turns == 0 else None
    return "black" if play.now.turns == 1 else None


def _shooter_loses(play: IcfPlay, rule: str) -> Iterator[Effect]:
    end = won_by(play, 1 - play.side)
    charge = len(play.faults)
    claimable = min(charge, play.men + play.options.queen_points - (end.points or 0))
    if claimable:
        yield Cite(book.EXTRA)
    if claimable < charge:
        yield Cite(book.CAP)
    yield from end_board(play, rule, replace(end, claimable=claimable))
