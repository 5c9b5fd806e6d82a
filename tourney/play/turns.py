"""A turn in two halves: what the worker needs to play it, and taking what happened into the room."""

from msgspec.structs import asdict
from sqlalchemy import select

from engine.match import LogEntry, entries
from engine.physics import PlayedShot, check_shot
from engine.refusals import NotNow
from engine.words import _
from tourney.play import referee
from tourney.play.clocks import bell, is_blocked, table_of, turn_ends_at
from tourney.play.schemas import Aim, NewShot
from tourney.play.seats import own_seats, seat_in_turn
from tourney.play.tables import Room, RoomMove
from tourney.play.worker import Turn
from tourney.storage.transaction import Tx

TIMEOUTS_TO_LEAVE = 3


def turn_for(tx: Tx, room_id: str, aim: Aim, token: str | None) -> Turn | None:
    """The table for a legal shot by the seat in turn. None if this very shot has been played already."""
    room = tx.find(Room, room_id)
    own_seats(room, token)
    if isinstance(aim, NewShot) and _is_played(tx, room, aim):
        return None
    seat = _check_turn(room, aim, token)
    if room.due_at and room.due_at <= tx.now:
        raise NotNow(_("The time for this turn has run out."), seq=room.seq)
    check_shot(table_of(room), room.discs, seat, aim.shot)
    return _turn(room, seat)


def take_shot(tx: Tx, room_id: str, sent: NewShot, played: PlayedShot, token: str | None) -> None:
    room = referee.lock(tx, room_id)
    if not _is_played(tx, room, sent):
        seat = _check_turn(room, sent, token)
        room.seats[seat].timeouts = 0
        referee.play(tx, room, _entry(room, played), played=played, id=sent.id)


def bot_to_play(tx: Tx, room_id: str) -> Turn | None:
    room = tx.find(Room, room_id)
    seat = seat_in_turn(room.state)
    if room.status != "playing" or seat is None or not room.seats[seat].bot:
        return None
    return None if _time_up(tx, room) or is_blocked(room, seat) else _turn(room, seat)


def take_bot_shot(tx: Tx, room_id: str, after: int, played: PlayedShot | None) -> None:
    """Several servers may have played it. They agree, and the first to get here counts."""
    room = referee.lock(tx, room_id)
    if room.status == "playing" and room.seq == after:
        referee.play(tx, room, _entry(room, played), played=played)


def keep_time(tx: Tx, room_id: str) -> None:
    """Call time, or pass on a turn that ran out or that cannot be played."""
    room = referee.lock(tx, room_id)
    seat, ends_at = seat_in_turn(room.state), turn_ends_at(room)
    if room.status != "playing" or seat is None:
        return
    if call := _time_up(tx, room):
        referee.play(tx, room, call)
    elif is_blocked(room, seat) or (ends_at and ends_at <= tx.now and room.state.sudden_death):
        referee.play(tx, room, _entry(room, None))
    elif ends_at and ends_at <= tx.now:
        room.seats[seat].timeouts += 1
        if room.seats[seat].timeouts >= TIMEOUTS_TO_LEAVE:
            referee.depart(tx, room, seat % room.terms.sides, entries.Timeout())
        else:
            referee.play(tx, room, entries.Timeout())


def _time_up(tx: Tx, room: Room) -> entries.TimeUp | None:
    call = bell(room.state)
    return call[1] if call and call[0] <= tx.now else None


def _is_played(tx: Tx, room: Room, sent: NewShot) -> bool:
    played = tx.scalar(
        select(RoomMove.played).where(RoomMove.room_id == room.id, RoomMove.client_id == sent.id)
    )
    if played and played.shot != sent.shot:
        raise NotNow(_("That id was already used for a different shot. Give each shot its own."), "id")
    return played is not None


def _check_turn(room: Room, aim: Aim, token: str | None) -> int:
    seat = seat_in_turn(room.state)
    if room.status == "waiting":
        raise NotNow(_("The game has not begun. It starts when every seat is taken."))
    if room.status != "playing":
        raise NotNow(_("This game is over."), seq=room.seq)
    if seat is None:
        raise NotNow(_("The organizer has stopped play. Wait for it to go on."), seq=room.seq)
    if isinstance(aim, NewShot) and aim.after != room.seq:
        raise NotNow(_("The board has changed since you last saw it. Look again, then shoot."), seq=room.seq)
    if room.seats[seat] not in own_seats(room, token):
        raise NotNow(_("It is not your turn."), seq=room.seq)
    return seat


def _turn(room: Room, seat: int) -> Turn:
    return Turn(room.terms, room.state, room.discs, seat, room.seq, room.seats[seat].bot, bool(room.match_id))


def _entry(room: Room, played: PlayedShot | None) -> LogEntry:
    """With no shot, nothing was struck."""
    if tie := room.state.sudden_death:
        scored = played is not None and any(played.stroke.pocketed) and not played.stroke.striker
        return entries.SuddenDeath(side=tie.next, scored=scored)
    return entries.Stroke(**asdict(played.stroke)) if played else entries.Stroke(touched=False)
