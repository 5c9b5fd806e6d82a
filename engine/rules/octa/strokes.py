"""What a stroke does, in the rule book's order."""

from collections.abc import Iterator

from engine.refusals import Impossible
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
    PassTurn,
    ReturnMan,
    ReturnQueen,
    Strike,
)
from engine.rules.octa import book
from engine.rules.octa.book import OctaOptions
from engine.rules.play import Play
from engine.rules.position import Position
from engine.words import _

OctaPlay = Play[OctaOptions]


def cookies_count(play: OctaPlay) -> Iterator[Effect]:
    yield Strike(book.TURN)
    yield from play.credits(book.COUNTS)


def foul(play: OctaPlay) -> Iterator[Effect]:
    """However many faults a stroke holds, it costs one cookie and the turn."""
    causes = play.faults + ("wrong_colour",) * (sum(play.stroke.pocketed) > play.own)
    if not causes:
        return
    check_barred(play, play.stroke.fault)
    yield Foul(book.DIRECT_BASE if "direct_base" in causes else book.FOUL, play.before.seat, causes)
    yield penalty(play, play.side, book.PENALTY)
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
            rule = book.FINISHED if side in finished_sides(play.now, play.options) else book.SITS_OUT
            yield Finish(rule, side)
        if side == play.side:
            play.lose_turn(rule)


def turn(play: OctaPlay) -> Iterator[Effect]:
    if not play.own and play.now.queen != "pending":
        play.lose_turn(book.TURN)
    if play.turn_lost_by:
        yield from move_on(play, play.turn_lost_by)
    else:
        yield KeepTurn(book.TURN)


def move_on(play: OctaPlay, rule: str) -> Iterator[Effect]:
    """Pass the turn clockwise, unless a team has finished and the round is complete."""
    now = play.now
    finishers = finished_sides(now, play.options)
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
    first = finishers or sides_present(now)
    if len(first) == 1:
        yield EndBoard(book.WIN, End(winner=first[0], queen=now.covered_by))
    else:
        yield EndBoard(book.TIE, End(tied=first, queen=now.covered_by))


def sides_present(position: Position) -> tuple[int, ...]:
    return tuple(side for side in range(position.sides) if side not in position.absent)


def finished_sides(position: Position, options: OctaOptions) -> tuple[int, ...]:
    if 0 not in position.left:
        return ()
    anyone = options.queen_needed == "any_team"
    return tuple(
        side
        for side in sides_present(position)
        if not position.left[side] and (anyone or position.queen == side)
    )


def penalty(play: OctaPlay, side: int, rule: str) -> Effect:
    return ReturnMan(rule, side, side) if play.down(side) else Cite(book.NOTHING_DOWN)


def check_barred(play: OctaPlay, fault: str | None) -> None:
    if fault == "direct_base" and play.options.direct_base is None:
        raise Impossible(_("Direct base shots are allowed in this match, so that is no foul."), "fault")


def check(position: Position, options: OctaOptions) -> None:
    if len(position.absent) > position.sides - 2:
        raise board_is_over()
    if 0 not in position.left:
        return
    if position.covered_by is None and any(not position.left[side] for side in sides_present(position)):
        raise Impossible(
            _("A team keeps its last cookie until the queen is covered. Check the counts."), "left"
        )
    if options.finish == "immediate" and finished_sides(position, options):
        raise board_is_over()
    if not position.left[position.side]:
        raise Impossible(
            _("A team with no cookie left takes no more turns. Give the turn to another."), "seat"
        )
