"""What an ICF umpire rules on between strokes."""

from collections.abc import Iterator

from engine.refusals import Impossible
from engine.rules import incidents
from engine.rules.effects import Cite, CoverQueen, Effect, End, EndBoard, Foul, GiveUpTurn, LeaveDown, Owe
from engine.rules.icf import book
from engine.rules.icf.ending import IcfPlay, end_board, won_by
from engine.words import _

PASSES_EACH = 3


def violation(play: IcfPlay, incident: incidents.Foul) -> Iterator[Effect]:
    """The timing decides whether it is a technical foul, or a foul that ends the turn."""
    if incident.fault == "before_play":
        raise Impossible(_("Record a break before “Play” as a stroke, with what it pocketed."), "fault")
    now = play.now
    rule = book.TECHNICAL_OUT if incident.seat != now.seat else book.FOUL if now.struck else book.TECHNICAL
    yield Foul(rule, incident.seat, (incident.fault or "violation",))
    yield Owe(rule, now.side_of(incident.seat))
    yield from play.debts_paid(book.PLACED)
    if rule == book.FOUL:
        yield from play.break_off(rule, book.COVER_FAILED)
    yield play.next_turn(rule)


def timeout(play: IcfPlay, incident: incidents.Timeout) -> Iterator[Effect]:
    return violation(play, incidents.Foul(play.now.seat, "over_time"))


def passing(play: IcfPlay, incident: incidents.Pass) -> Iterator[Effect]:
    yield GiveUpTurn(book.PASSES)
    if play.now.passes >= PASSES_EACH * play.now.sides:
        yield EndBoard(book.PASSES, End(replay=True))
    yield from play.break_off(book.PASSES, book.COVER_FAILED)
    yield play.next_turn(book.TURN)


def jump(play: IcfPlay, incident: incidents.Jump) -> Iterator[Effect]:
    yield Cite(book.JUMPED_STRIKER if incident.piece == "striker" else book.JUMPED)


def waiver(play: IcfPlay, incident: incidents.Waive) -> Iterator[Effect]:
    """A waiver takes in what is still owed. A forfeit is only of the men that were there to be placed."""
    side = incident.side
    placed, owed = play.now.placed.count(side), play.now.owed[side]
    if not placed and (incident.forfeited or not owed):
        raise _nothing_to_place()
    if incident.forfeited:
        yield LeaveDown(book.FORFEITED, side, placed, owed)
    else:
        yield LeaveDown(book.WAIVED, side, placed, 0)
    if not play.now.left[side]:
        yield from end_board(
            play, book.WAIVER_EMPTIES, won_by(play, 1 - side if play.now.queen == "board" else side)
        )


def deferral(play: IcfPlay, incident: incidents.Defer) -> Iterator[Effect]:
    """The men are owed again, so they come up for placing after the next stroke."""
    side = incident.side
    placed = play.now.placed.count(side)
    if not placed:
        raise _nothing_to_place()
    if placed == play.now.left[side]:
        raise Impossible(
            _("That would leave the side with no man to play. Place the men, or waive them."), "side"
        )
    yield LeaveDown(book.DEFERRED, side, placed, play.now.owed[side] + placed)


def _nothing_to_place() -> Impossible:
    return Impossible(
        _(
            "That side has had no man to put back since the last stroke. Match the board if the counts "
            "differ."
        ),
        "side",
    )


def unnoticed_cover(play: IcfPlay, incident: incidents.UnnoticedCover) -> Iterator[Effect]:
    if play.now.queen != "board" or not play.now.opened[incident.side]:
        raise Impossible(
            _("That side cannot have failed to cover the queen. Check the side, or match the board."), "side"
        )
    yield CoverQueen(book.UNNOTICED, incident.side)


def lost_board(play: IcfPlay, incident: incidents.LoseBoard) -> Iterator[Effect]:
    yield Cite(book.LOST_POINTS)
    yield from end_board(play, book.LOST_BOARD[incident.offence], won_by(play, 1 - incident.side))


def replay(play: IcfPlay, incident: incidents.Replay) -> Iterator[Effect]:
    yield EndBoard(book.REPLAY[incident.cause], End(replay=True))
