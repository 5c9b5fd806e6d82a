"""What the umpire calls between strokes."""

from collections.abc import Iterator

from engine.refusals import Impossible
from engine.rules import incidents
from engine.rules.effects import (
    Cite,
    Effect,
    End,
    EndBoard,
    Foul,
    Leave,
    SkipSeat,
)
from engine.rules.octa import book
from engine.rules.octa.strokes import OctaPlay, check_barred, move_on, penalty, sides_present
from engine.words import _


def _end_turn(play: OctaPlay, rule: str) -> Iterator[Effect]:
    yield from play.break_off(rule, book.COVER_FAILED)
    yield from move_on(play, rule)


def violation(play: OctaPlay, incident: incidents.Foul) -> Iterator[Effect]:
    side = play.now.side_of(incident.seat)
    _check_present(play, side)
    check_barred(play, incident.fault)
    yield Foul(book.VIOLATION, incident.seat, (incident.fault or "violation",))
    yield penalty(play, side, book.VIOLATION) if play.now.left[side] else Cite(book.FINISHED_SAFE)
    if side == play.side:
        yield from _end_turn(play, book.VIOLATION)


def timeout(play: OctaPlay, incident: incidents.Timeout) -> Iterator[Effect]:
    yield Cite(book.STROKE_CLOCK)
    yield from _end_turn(play, book.STROKE_CLOCK)


def jump(play: OctaPlay, incident: incidents.Jump) -> Iterator[Effect]:
    yield Cite(book.JUMPED)


def departure(play: OctaPlay, incident: incidents.Departure) -> Iterator[Effect]:
    _check_present(play, incident.side)
    yield Leave(book.ABSENCE, incident.side)
    present = sides_present(play.now)
    if len(present) == 1:
        yield EndBoard(
            book.WALKOVER, End(winner=present[0], queen=play.now.covered_by, forfeit=incident.side)
        )
    elif incident.side == play.side:
        yield from _end_turn(play, book.ABSENCE)


def missing_partner(play: OctaPlay, incident: incidents.MissingPartner) -> Iterator[Effect]:
    now, seat = play.now, incident.seat
    _check_present(play, now.side_of(seat))
    partner = (seat + now.sides) % now.seats
    choice = play.options.missing_partner
    if not incident.missing:
        yield SkipSeat(book.MISSING_PARTNER, seat, skipped=False)
    elif choice == "forfeit" or partner == seat or partner in now.skipped:
        yield Cite(book.MISSING_PARTNER)
        yield from departure(play, incidents.Departure(now.side_of(seat)))
    elif choice == "skip_seat":
        yield SkipSeat(book.MISSING_PARTNER, seat)
        if seat == now.seat:
            yield from _end_turn(play, book.MISSING_PARTNER)
    else:
        yield Cite(book.MISSING_PARTNER)


def _check_present(play: OctaPlay, side: int) -> None:
    if side in play.now.absent:
        raise Impossible(_("That team is already out of this match."), "side")
