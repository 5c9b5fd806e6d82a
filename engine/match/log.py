"""The fold: a match's state, and one more entry, give its next state."""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from engine.match import absence, boards, deciding, games, play, protests, timing, typed
from engine.match import entries as e
from engine.match.clock import Clock
from engine.match.fold import Earlier, Fold
from engine.match.gates import admit
from engine.match.places import walkover_result
from engine.match.result import Ending
from engine.match.state import State, Step
from engine.match.terms import Terms, check_side, check_terms, conditions_of
from engine.refusals import Impossible
from engine.words import _

YEARS = range(1970, 3000)


def begin(terms: Terms) -> State:
    """The match before its first entry. With fewer than two sides to play it, it is already finished."""
    check_terms(terms)
    conditions = conditions_of(terms)
    absent = tuple(sorted(set(terms.absent)))
    present = [side for side in range(terms.sides) if side not in absent]
    if len(present) < 2:
        result = walkover_result(conditions, absent, "walkover")
        position = conditions.rules.opening(terms.sides, terms.seats)
        return State(version=1, seq=0, status="finished", position=position, absent=absent, result=result)
    return State(
        version=1,
        seq=0,
        status="ready",
        position=conditions.rules.opening(terms.sides, terms.seats, breaker=present[0], absent=absent),
        absent=absent,
        clock=games.clock_for(conditions.clock_minutes),
        board_clock=games.clock_for(conditions.length.board_minutes)
        if conditions.length.board_minutes
        else None,
        stroke_clock=Clock(limit=conditions.stroke_seconds) if conditions.stroke_seconds else None,
        card=(games.new_game(conditions, 0),) if conditions.has_games else (),
    )


def read_entry(data: object) -> e.LogEntry:
    """An entry from plain data, such as `{"type": "stroke", "pocketed": [1, 0]}`, with its bounds checked."""
    try:
        entry: e.LogEntry = msgspec.convert(msgspec.to_builtins(data), e.LogEntry)
    except (msgspec.ValidationError, TypeError, UnicodeError) as error:
        raise Impossible(_("The entry cannot be read: %(error)s.", error=str(error)[:200])) from None
    if entry.at and entry.at.year not in YEARS:
        raise Impossible(_("The entry's time is not a believable date. Check the device's clock."), "at")
    return entry


def record(
    terms: Terms, state: State, entry: e.LogEntry, earlier: Earlier, bell_at: datetime | None = None
) -> Step:
    """Take one entry, or refuse it and change nothing.

    `earlier(seq)` gives the state stored with that row. Only an undo and an upheld protest ask for one, and
    never for row 0. From `bell_at` on, time is up whatever the match's own clock shows.
    """
    conditions = conditions_of(terms)
    entry = read_entry(entry)
    admit(conditions, state, type(entry))
    fold = Fold(conditions, state, entry, lambda seq: earlier(seq) if seq else begin(terms), bell_at)
    _HANDLERS[type(entry)](fold, entry)
    return fold.step()


def with_breaker(state: State, entry: e.LogEntry, seat: int | None) -> e.LogEntry:
    """Where the draw has given a seat the first break, a toss that names nobody gives it that."""
    is_open = isinstance(entry, e.Toss) and entry.seat is None and entry.winner is None
    return replace(entry, seat=seat) if is_open and state.status == "ready" else entry


def forfeit(terms: Terms, state: State, withdrawn: Collection[int], disqualified: Collection[int]) -> State:
    """The match without sides that have left the competition. It is no entry, so nothing can undo it.

    A withdrawal gives up only what is still to be played, and a disqualification also an unconfirmed result.
    """
    leaving = {*disqualified, *(withdrawn if state.status != "over" else ())} - {*state.absent}
    if not leaving or state.status == "finished":
        return state
    ending: Ending = "walkover" if state.status == "ready" else "retirement"
    entry = e.Walkover(absent=tuple(sorted(leaving)))
    fold = Fold(conditions_of(terms), state, entry, lambda _seq: state)
    play.depart(fold, entry.absent, "disqualification" if leaving & {*disqualified} else ending)
    return replace(fold.state, seq=state.seq, back=state.back)


def _undo(fold: Fold, entry: e.Undo) -> None:
    now = fold.before
    assert now.back is not None
    then = fold.earlier(now.back)
    fold.rule(undone=now.back + 1)
    fold.state = replace(then, seq=fold.state.seq, clock=then.clock.restored(now.clock, now.at, fold.at))
    if then.board_clock and now.board_clock:
        fold.set(board_clock=then.board_clock.restored(now.board_clock, now.at, fold.at))
    if then.stroke_clock and then.stroke_clock.running:
        fold.restart_stroke_clock()


def _confirm(fold: Fold, entry: e.Confirm) -> None:
    fold.set(status="finished")


def _break_tie(fold: Fold, entry: e.SuddenDeath | e.Decision) -> None:
    by_decision = isinstance(entry, e.Decision)
    winner = deciding.decide(fold, entry) if isinstance(entry, e.Decision) else deciding.shoot(fold, entry)
    if winner is None:
        return
    if fold.state.provisional:
        deciding.put_ahead(fold, fold.state.provisional, winner, by_decision=by_decision)
    else:
        games.end_game(fold, winner, "decision" if by_decision else "sudden_death")


def _leave(fold: Fold, entry: e.Walkover | e.Retirement | e.Disqualification) -> None:
    sides, field = (entry.absent, "absent") if isinstance(entry, e.Walkover) else ((entry.side,), "side")
    for side in sides:
        check_side(fold.conditions, side, field)
    if not set(sides) - set(fold.state.absent):
        raise Impossible(_("Name a side that is still in the match."), field)
    ending: Ending = "walkover" if isinstance(entry, e.Walkover) else "retirement"
    if isinstance(entry, e.Disqualification):
        ending = "disqualification"
    fold.cite("lose-match" if ending == "disqualification" else "absence", "absence")
    play.depart(fold, sides, ending)


_HANDLERS: dict[type[e.LogEntry], Callable[[Fold, Any], None]] = {
    e.Toss: timing.toss,
    e.Breaker: timing.choose_breaker,
    e.Start: timing.start,
    e.Pause: timing.pause,
    e.Resume: timing.resume,
    e.SetClock: timing.set_clock,
    e.TimeUp: timing.time_up,
    e.Undo: _undo,
    e.Confirm: _confirm,
    e.Stroke: play.stroke,
    e.SetPosition: play.set_position,
    **dict.fromkeys(get_args(e.Incident), play.incident),
    e.Board: play.whole_board,
    e.Claim: boards.claim,
    e.Slam: boards.tick_slam,
    e.Game: typed.enter_game,
    e.Result: typed.enter_result,
    e.Concede: absence.concede,
    e.SuddenDeath: _break_tie,
    e.Decision: _break_tie,
    e.Lot: deciding.draw_lot,
    e.Walkover: _leave,
    e.Retirement: _leave,
    e.Disqualification: _leave,
    e.Protest: protests.lodge,
    e.ProtestRuling: protests.rule_on,
}
