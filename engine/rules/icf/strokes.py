"""An ICF stroke that does not end the board."""

from collections.abc import Iterator

from engine.refusals import Impossible
from engine.rules.effects import AwaitCover, Cite, CoverQueen, Effect, Foul, Owe, ReturnQueen, Strike
from engine.rules.icf import book
from engine.rules.icf.ending import IcfPlay
from engine.words import _

BREAK_TRIES = 3


def unmade_break(play: IcfPlay) -> Iterator[Effect]:
    early = play.stroke.fault == "before_play"
    if early and play.before.broken:
        raise Impossible(_("The break has been made, so this stroke cannot come before “Play”."), "fault")
    if play.before.broken or play.stroke.touched:
        return
    yield Strike(book.BREAK_RETRY, touched=False)
    if early:
        yield Foul(book.BEFORE_PLAY, play.before.seat, play.faults)
        yield Owe(book.BEFORE_PLAY, play.side)
        play.lose_turn(book.BEFORE_PLAY)
    elif play.faults:
        play.lose_turn(book.BREAK_FAULT)
    elif play.now.tries >= BREAK_TRIES:
        play.lose_turn(book.BREAK_MISSED)
    yield play.next_turn(book.BREAK_RETRY)


def men_count(play: IcfPlay) -> Iterator[Effect]:
    yield Strike(book.TURN)
    yield from play.credits(book.COUNTS)


def dues_and_penalties(play: IcfPlay) -> Iterator[Effect]:
    """The striker and an improper stroke cost a man each, on top of the stroke's own men."""
    stroke, causes = play.stroke, play.faults
    if not causes:
        return
    if stroke.fault == "before_play":
        rule = book.BEFORE_PLAY
    elif stroke.improper:
        rule = book.STRIKER_IMPROPER if stroke.striker else book.IMPROPER
    elif stroke.queen:
        rule = _queen_returned_by(play)
    elif play.own:
        rule = book.COVER_AGAIN if play.queen_in_play else book.STRIKER_OWN
    else:
        rule = book.STRIKER
    yield Foul(rule, play.before.seat, causes)
    yield Owe(rule, play.side, play.own + len(causes))
    if stroke.improper or not (play.own or stroke.queen):
        play.lose_turn(rule)


def _queen_returned_by(play: IcfPlay) -> str:
    """The law that sends back a queen pocketed improperly, in debt, with the striker, or too early."""
    if play.stroke.improper:
        return book.QUEEN_IMPROPER
    if play.before.owed[play.side]:
        return book.QUEEN_IN_DEBT_OWN if play.own else book.QUEEN_IN_DEBT
    if not play.stroke.striker:
        return book.QUEEN_EARLY
    if play.own:
        return book.QUEEN_STRIKER_OWN
    return book.QUEEN_STRIKER_NINE if play.before.left[play.side] == play.men else book.QUEEN_STRIKER


def queen_pocketed(play: IcfPlay) -> Iterator[Effect]:
    if not play.stroke.queen:
        return
    before, side = play.before, play.side
    if play.faults or before.owed[side] or not (play.own or before.opened[side]):
        rule = _queen_returned_by(play)
        yield ReturnQueen(rule)
        if rule not in (book.QUEEN_STRIKER_OWN, book.QUEEN_STRIKER):
            play.lose_turn(rule)
    elif not play.own:
        yield AwaitCover(book.QUEEN_OPPOSING if any(play.stroke.pocketed) else book.QUEEN_PENDING, side)
    elif play.own == 1 and before.left[side] == play.men:
        yield AwaitCover(book.QUEEN_FIRST_MAN, side)
    else:
        yield CoverQueen(book.QUEEN_TOGETHER, side)


def cover(play: IcfPlay) -> Iterator[Effect]:
    if play.before.queen != "pending":
        return
    if play.stroke.improper:
        yield ReturnQueen(book.COVER_IMPROPER)
    elif not play.own:
        yield ReturnQueen(book.COVER_STRIKER if play.stroke.striker else book.COVER_FAILED)
    elif play.stroke.striker:
        yield AwaitCover(book.COVER_AGAIN, play.side)
    else:
        yield CoverQueen(book.COVERED, play.side)


def placing(play: IcfPlay) -> Iterator[Effect]:
    return play.debts_paid(book.PLACED)


def turn(play: IcfPlay) -> Iterator[Effect]:
    if not play.own and not play.stroke.queen:
        play.lose_turn(book.TURN)
    if play.own and play.stroke.pocketed[1 - play.side] and not play.faults and not play.turn_lost_by:
        yield Cite(book.BOTH_COLOURS)
    yield play.next_turn(book.TURN)
