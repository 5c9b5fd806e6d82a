"""The toss, the start, the clocks and the call of time."""

from msgspec.structs import replace

from engine.match import boards, entries, games, play
from engine.match.clock import Clock
from engine.match.fold import Fold
from engine.match.state import Toss
from engine.refusals import Impossible, NotNow
from engine.rules import End, Position
from engine.words import _


def toss(fold: Fold, entry: entries.Toss) -> None:
    position = fold.state.position
    if entry.choice == "side" and len(fold.present) > 2:
        raise Impossible(_("With more than two sides, the winner of the toss breaks."), "choice")
    seats = [seat for seat in range(position.seats) if position.plays(seat)]
    if entry.seat is not None:
        _check_seated(position, entry.seat)
    if entry.winner is not None:
        if entry.winner not in fold.present:
            raise Impossible(_("That side is not at the table, so it cannot win the toss."), "winner")
        seats = [s for s in seats if (position.side_of(s) == entry.winner) == (entry.choice == "break")]
        if entry.seat is not None and entry.seat not in seats:
            raise Impossible(_("That seat does not get the break with this winner and choice."), "seat")
    seat = _drawn(fold, seats) if entry.seat is None else entry.seat
    side = position.side_of(seat)
    winner = side if entry.choice == "break" else next(other for other in fold.present if other != side)
    fold.entry = replace(entry, seat=seat, winner=winner)
    if fold.state.status == "ready":
        fold.cite("toss")
        fold.set(toss=Toss(seat=seat, winner=winner, choice=entry.choice))
    else:
        fold.cite("extra-board", "toss")
    _give_break(fold, seat)


def _check_seated(position: Position, seat: int) -> None:
    if seat not in range(position.seats) or not position.plays(seat):
        raise Impossible(_("Nobody sits in that seat. Choose a player at the table to break."), "seat")


def _drawn(fold: Fold, seats: list[int]) -> int:
    """Every side has the same chance, however many of its seats are filled."""
    side_of = fold.state.position.side_of
    lot = fold.lot("toss", len(fold.state.boards))
    side = lot.choice(sorted(set(map(side_of, seats))))
    return lot.choice([seat for seat in seats if side_of(seat) == side])


def _give_break(fold: Fold, seat: int) -> None:
    if fold.state.card and not fold.game.boards:
        fold.set_game(opener=seat)
    games.rack(fold, seat)


def choose_breaker(fold: Fold, entry: entries.Breaker) -> None:
    state, position = fold.state, fold.state.position
    _check_seated(position, entry.seat)
    if position.side_of(entry.seat) != position.side_of(position.breaker):
        raise Impossible(_("The break belongs to another side. Choose one of its players."), "seat")
    fold.cite("breaker", "doubles-break", "toss")
    if state.toss and len(state.card) <= 1:
        fold.set(toss=replace(state.toss, seat=entry.seat))
    _give_break(fold, entry.seat)
    fold.set(board_clock=state.board_clock, stroke_clock=state.stroke_clock)


def start(fold: Fold, entry: entries.Start) -> None:
    if fold.conditions.clock_minutes or fold.conditions.length.board_minutes:
        fold.cite("clock")
    fold.set(status="playing")
    fold.clocks(Clock.run)


def pause(fold: Fold, entry: entries.Pause) -> None:
    fold.cite("pause", "clock")
    fold.set(paused=True)
    fold.clocks(Clock.stop)


def resume(fold: Fold, entry: entries.Resume) -> None:
    fold.cite("pause", "clock")
    fold.set(paused=False)
    fold.clocks(Clock.run)
    fold.restart_stroke_clock()


def set_clock(fold: Fold, entry: entries.SetClock) -> None:
    state = fold.state
    fold.cite("clock")
    clock = state.clock.set_to(entry.seconds, fold.at)
    fold.set(clock=clock, bell=state.bell and (fold.conditions.has_games or fold.run_out(clock)))


def time_up(fold: Fold, entry: entries.TimeUp) -> None:
    conditions, state = fold.conditions, fold.state
    fold.cite("time-up")
    if not conditions.has_games:
        # Where only the queen's team can finish, it is ahead of another that has emptied.
        queen = state.position.covered_by
        alone = fold.rules.option("queen_needed") == "own_team"
        finished = alone and queen is not None and not state.position.left[queen]
        play.by_men_left(fold, End(winner=queen if finished else None), "time", "time-up")
    elif state.status == "over":
        return  # The board that ended after the bell has already ended the game.
    elif _times_a_board(fold, entry):
        if state.began is None:
            raise NotNow(_("No stroke of this board has been entered. Enter the board as it stands."))
        boards.timed_out(fold)
    else:
        _call_game(fold, entry)


def _times_a_board(fold: Fold, entry: entries.TimeUp) -> bool:
    conditions, state = fold.conditions, fold.state
    if not conditions.adds_boards or entry.of:
        return not conditions.adds_boards or entry.of == "board"
    if state.board_clock is None:
        return False
    game_is_due = fold.run_out(state.clock) and not fold.game.time_called
    return state.bell or state.board_clock.run_out(fold.at) or not game_is_due


def _call_game(fold: Fold, entry: entries.TimeUp) -> None:
    state = fold.state
    if fold.game.time_called:
        raise NotNow(_("Time has already been called in this game. Finish the board in play."))
    if not (fold.game.begun or state.clock.running or state.paused or state.began is not None):
        raise NotNow(_("This game has not begun, so its time cannot be up."))
    fold.set_game(time_called=True)
    if entry.board_in_play or state.began is not None or not fold.game.begun:
        fold.note("finish_board", "time-up")
    else:
        fold.set_game(called_between_boards=True)
        games.carry_on(fold)
