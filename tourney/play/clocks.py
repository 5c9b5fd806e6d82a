"""When a room's time runs out. It all follows from stored rows, so any server can keep it."""

from datetime import datetime, timedelta

from engine.match import Clock, State, entries, rules_of
from engine.physics import Table, free_places, table_for
from tourney.play.seats import seat_in_turn
from tourney.play.tables import Room

TURN_SECONDS = 120


def table_of(room: Room) -> Table:
    return table_for(rules_of(room.terms), room.state.position)


def turn_ends_at(room: Room) -> datetime | None:
    """Nobody is kept waiting by a game on one device, so it has no turn clock."""
    seat = seat_in_turn(room.state)
    if room.kind == "device" or room.turn_began_at is None or seat is None or room.seats[seat].bot:
        return None
    clock = room.state.stroke_clock
    return room.turn_began_at + timedelta(seconds=(clock and clock.limit) or TURN_SECONDS)


def bell(state: State) -> tuple[datetime, entries.TimeUp] | None:
    """The next call of time in a timed game or board."""
    calls = []
    if not (state.card and state.card[-1].time_called) and (at := _runs_out(state.clock)):
        calls.append((at, entries.TimeUp(of="game")))
    if state.began is not None and (at := _runs_out(state.board_clock)):
        calls.append((at, entries.TimeUp(of="board")))
    return min(calls, key=lambda call: call[0], default=None)


def is_blocked(room: Room, seat: int) -> bool:
    return not free_places(table_of(room), room.discs, seat)


def next_due(room: Room, now: datetime) -> datetime | None:
    seat = seat_in_turn(room.state)
    if seat is None:
        return None
    # A bot shoots at once. Pages show the shots one after another, however fast they come.
    if room.seats[seat].bot or is_blocked(room, seat):
        return now
    call = bell(room.state)
    return min(filter(None, (turn_ends_at(room), call and call[0])), default=None)


def _runs_out(clock: Clock | None) -> datetime | None:
    if clock is None or clock.limit is None or clock.since is None:
        return None
    return clock.since + timedelta(seconds=clock.limit - clock.elapsed)
