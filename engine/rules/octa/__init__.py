"""Octa Carrom: up to four teams of two on one octagonal board."""

from collections.abc import Iterator

from engine.refusals import Impossible
from engine.rules import incidents
from engine.rules.checks import board_is_over
from engine.rules.effects import (
    AwaitCover,
    Cite,
    CoverQueen,
    Effect,
    End,
    EndBoard,
    Finish,
    Foul,
    KeepTurn,
    Leave,
    PassTurn,
    ReturnMan,
    ReturnQueen,
    SkipSeat,
    Strike,
)
from engine.rules.length import Scoring
from engine.rules.octa import book
from engine.rules.octa.book import OctaOptions
from engine.rules.play import Play
from engine.rules.position import Position
from engine.rules.ruleset import RuleSet
from engine.words import N_, _

OctaPlay = Play[OctaOptions]


def cookies_count(play: OctaPlay) -> Iterator[Effect]:
    yield Strike(book.TURN)
    yield from play.credits(book.COUNTS)


def foul(play: OctaPlay) -> Iterator[Effect]:
    """However many faults a stroke holds, it costs one cookie and the turn."""
    causes = play.faults + ("wrong_colour",) * (sum(play.stroke.pocketed) > play.own)
    if not causes:
        return
    _check_barred(play, play.stroke.fault)
    yield Foul(book.DIRECT_BASE if "direct_base" in causes else book.FOUL, play.before.seat, causes)
    yield _penalty(play, play.side, book.PENALTY)
    play.lose_turn(book.FOUL_ENDS_TURN)


def queen(play: OctaPlay) -> Iterator[Effect]:
    """She needs an own cookie down before her, and another with her or after her."""
    if not play.queen_in_play:
        return
    if play.turn_lost_by:
        yield ReturnQueen(book.QUEEN_FOUL)
    elif not play.stroke.queen:
        yield CoverQueen(book.QUEEN_COVERED, play.side) if play.own else ReturnQueen(book.COVER_FAILED)
    elif play.before.left[play.side] == play.men:
        yield ReturnQueen(book.QUEEN_EARLY)
    elif play.own:
        yield CoverQueen(book.QUEEN_TOGETHER, play.side)
    else:
        yield AwaitCover(book.QUEEN_PENDING, play.side)


def last_cookie(play: OctaPlay) -> Iterator[Effect]:
    """A last cookie returns while the queen is loose. Once she is covered, its team has finished."""
    for side, left in enumerate(play.now.left):
        if left or not play.stroke.pocketed[side] or side in play.now.absent:
            continue
        if play.now.covered_by is None:
            yield ReturnMan(book.LAST_COOKIE, side, side)
            rule = book.LAST_COOKIE
        else:
            rule = book.FINISHED if side in _finishers(play.now, play.options) else book.SITS_OUT
            yield Finish(rule, side)
        if side == play.side:
            play.lose_turn(rule)


def turn(play: OctaPlay) -> Iterator[Effect]:
    if not play.own and play.now.queen != "pending":
        play.lose_turn(book.TURN)
    if play.turn_lost_by:
        yield from _move_on(play, play.turn_lost_by)
    else:
        yield KeepTurn(book.TURN)


def _move_on(play: OctaPlay, rule: str) -> Iterator[Effect]:
    """Pass the turn clockwise, unless a team has finished and the round is complete."""
    now = play.now
    finishers = _finishers(now, play.options)
    if not finishers:
        reach = now.seats
    elif play.options.finish == "immediate":
        reach = 0
    else:
        reach = now.sides - 1 - (now.seat - now.breaker) % now.sides
    for step in range(1, reach + 1):
        seat = (now.seat + step) % now.seats
        if now.plays(seat) and now.left[now.side_of(seat)]:
            if finishers:
                yield Cite(book.ROUND)
            yield PassTurn(rule, seat)
            return
    # With no finisher, the only team that could win has left and all the others have emptied.
    first = finishers or _present(now)
    if len(first) == 1:
        yield EndBoard(book.WIN, End(winner=first[0], queen=now.covered_by))
    else:
        yield EndBoard(book.TIE, End(tied=first, queen=now.covered_by))


def _present(position: Position) -> tuple[int, ...]:
    return tuple(side for side in range(position.sides) if side not in position.absent)


def _finishers(position: Position, options: OctaOptions) -> tuple[int, ...]:
    if 0 not in position.left:
        return ()
    anyone = options.queen_needed == "any_team"
    return tuple(
        side for side in _present(position) if not position.left[side] and (anyone or position.queen == side)
    )


def _penalty(play: OctaPlay, side: int, rule: str) -> Effect:
    return ReturnMan(rule, side, side) if play.down(side) else Cite(book.NOTHING_DOWN)


def _check_barred(play: OctaPlay, fault: str | None) -> None:
    if fault == "direct_base" and play.options.direct_base is None:
        raise Impossible(_("Direct base shots are allowed in this match, so that is no foul."), "fault")


def _end_turn(play: OctaPlay, rule: str) -> Iterator[Effect]:
    yield from play.break_off(rule, book.COVER_FAILED)
    yield from _move_on(play, rule)


def violation(play: OctaPlay, incident: incidents.Foul) -> Iterator[Effect]:
    side = play.now.side_of(incident.seat)
    _check_present(play, side)
    _check_barred(play, incident.fault)
    yield Foul(book.VIOLATION, incident.seat, (incident.fault or "violation",))
    yield _penalty(play, side, book.VIOLATION) if play.now.left[side] else Cite(book.FINISHED_SAFE)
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
    present = _present(play.now)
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


def check(position: Position, options: OctaOptions) -> None:
    if len(position.absent) > position.sides - 2:
        raise board_is_over()
    if 0 not in position.left:
        return
    if position.covered_by is None and any(not position.left[side] for side in _present(position)):
        raise Impossible(
            _("A team keeps its last cookie until the queen is covered. Check the counts."), "left"
        )
    if options.finish == "immediate" and _finishers(position, options):
        raise board_is_over()
    if not position.left[position.side]:
        raise Impossible(
            _("A team with no cookie left takes no more turns. Give the turn to another."), "seat"
        )


def essentials(options: OctaOptions) -> tuple[str, ...]:
    stroke = (book.TURN, book.COUNTS, book.FOUL, book.PENALTY, book.FOUL_ENDS_TURN)
    cover = (book.QUEEN_EARLY, book.QUEEN_TOGETHER, book.QUEEN_PENDING, book.COVER_FAILED, book.QUEEN_FOUL)
    finish = book.FINISHED if options.queen_needed == "any_team" else book.SITS_OUT
    last_round = (book.ROUND, book.TIE) if options.finish == "complete_round" else ()
    shots = book.SUDDEN_DEATH if options.sudden_death == "first_to_pocket" else book.EQUAL_SHOTS
    end = (book.TIME_UP, shots, book.LOTS, book.PLACES)
    return (*stroke, *cover, book.LAST_COOKIE, finish, book.WIN, *last_round, *end)


OCTA = RuleSet(
    book=book.BOOK,
    title=N_("Octa Carrom"),
    summary=N_("Four teams of two share one octagonal board. The first to pocket its cookies wins."),
    man=N_("cookie"),
    men=N_("cookies"),
    colours=(N_("blue"), N_("green"), N_("yellow"), N_("black")),
    options=OctaOptions(),
    scoring=Scoring(counts="left", keys=(), board_minutes=20),
    faults=book.FAULTS,
    steps=(cookies_count, foul, queen, last_cookie, turn),
    incidents={
        incidents.Foul: violation,
        incidents.Timeout: timeout,
        incidents.Jump: jump,
        incidents.Departure: departure,
        incidents.MissingPartner: missing_partner,
    },
    check=check,
    essentials=essentials,
    sides=(2, 3, 4),
    seats_per_side=2,
    shape="octagon",
    breaker_takes_first_colour=False,
    clockwise=True,
    count_men=lambda options: options.cookies,
)
