"""The server as a room's umpire. It takes each move into the match, and makes the calls that follow."""

import secrets
from datetime import timedelta

from msgspec.structs import replace
from sqlalchemy import select

from engine.match import LogEntry, State, allowed, entries, record
from engine.physics import Disc, PlayedShot, settle
from engine.words import _
from tourney.competition.log import service as scoring
from tourney.competition.log.schemas import Submission
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.queries import lock_with_competition
from tourney.competition.matches.terms import state_of, terms_of
from tourney.events.tables import is_online
from tourney.play.clocks import next_due, table_of
from tourney.play.tables import OPEN, Room, RoomMove, Ruled
from tourney.storage.columns import new_id
from tourney.storage.transaction import RESULTS, Tx
from tourney.web.actor import Actor

DUE = "rooms:due"
"""The topic that changes when a server has to act sooner than it knew."""
MOST_MOVES = 5000


def room_topic(room_id: str) -> str:
    return f"room:{room_id}"


def lock(tx: Tx, room_id: str) -> Room:
    """Hold a room, having brought it up to date with whatever an organizer did to its match."""
    if match_id := tx.find(Room, room_id).match_id:
        lock_with_competition(tx, match_id)
    room = tx.lock(Room, room_id)
    for seat in room.seats:
        tx.expire(seat)
    if _is_superseded(tx, room):
        close(tx, room)
    elif room.match and is_behind(tx, room):
        room.state = state_of(room.match)
        if room.status == "waiting":
            start_when_full(tx, room)
        else:
            _append(tx, room, [], None, None)
    return room


def is_behind(tx: Tx, room: Room) -> bool:
    if room.match is None or room.status not in OPEN:
        return False
    state = state_of(room.match)
    return _is_superseded(tx, room) or (state.seq, state.absent) != (room.state.seq, room.state.absent)


def start_when_full(tx: Tx, room: Room) -> None:
    """Draw the breaker and begin, if everyone has sat down."""
    touch(tx, room)
    people = [seat for seat in room.seats if room.state.position.plays(seat.number)]
    if not all(seat.taken for seat in people):
        return
    if room.match:
        room.terms, room.state = terms_of(room.match), state_of(room.match)
    profiles = [seat.profile_id for seat in people if seat.profile_id]
    are_apart = len({seat.holder for seat in people if seat.holder}) == len(people)
    room.can_count = room.kind in ("invited", "match") and are_apart and len(set(profiles)) == len(profiles)
    room.status, room.invitation = "playing", None
    room.discs = settle(table_of(room).rack, room.state.position)
    _append(tx, room, [], None, None, seq=0)


def play(
    tx: Tx, room: Room, *made: LogEntry, played: PlayedShot | None = None, id: str | None = None
) -> None:
    """Make one move of these entries. The caller holds the lock."""
    steps = [_enter(tx, room, entry) for entry in made if room.state.status == "playing"]
    _append(tx, room, steps, played, id)


def depart(tx: Tx, room: Room, side: int, *timeouts: entries.Timeout) -> None:
    """Until each side has shot, it pays nobody, and walking out of a casual game abandons it."""
    shots = select(RoomMove.played).where(RoomMove.room_id == room.id, RoomMove.played.is_not(None))
    have_shot = {shot.seat % room.terms.sides for shot in tx.scalars(shots) if shot}
    if len(have_shot | {*room.state.absent}) < room.terms.sides:
        room.can_count = False
        if room.match is None and not timeouts:
            return close(tx, room)
    return play(tx, room, *timeouts, entries.Retirement(side=side))


def close(tx: Tx, room: Room) -> None:
    room.status, room.due_at, room.invitation = "closed", None, None
    touch(tx, room)


def touch(tx: Tx, room: Room) -> None:
    room.active_at = tx.now
    tx.touch(room_topic(room.id))


def is_racked(state: State) -> bool:
    """Whether the next shot is at discs that have been set up afresh."""
    return state.status == "playing" and (state.sudden_death is not None or state.began is None)


def _is_superseded(tx: Tx, room: Room) -> bool:
    match = room.match
    if match is None or room.status not in OPEN:
        return False
    sides = room.terms.sides
    return (
        match.status not in ("ready", "playing")
        or match.entry_ids != [seat.entry_id for seat in room.seats[:sides]]
        or (terms_of(match).seats, terms_of(match).rules) != (len(room.seats), room.terms.rules)
        or not is_online(tx, match.stage_id)
    )


def _enter(tx: Tx, room: Room, entry: LogEntry) -> Ruled:
    entry = replace(entry, at=tx.now)
    if match := room.match:
        scoring.append(tx, match, Submission(new_id(), match.seq, entry), Actor(name=_("Online play")))
        row = tx.get_one(LogRow, (match.id, match.seq))
        room.state = state_of(match)
        return Ruled(row.entry, row.ruling)
    # Nothing is undone in a room, so no earlier state is ever asked for.
    step = record(room.terms, room.state, entry, lambda _seq: room.state)
    room.state = step.state
    return Ruled(step.entry, step.ruling)


def _call(room: Room) -> LogEntry | None:
    """What an umpire would enter now, unasked."""
    state = room.state
    possible = allowed(room.terms, state)
    if state.status == "ready":
        return entries.Start() if state.toss else entries.Toss()
    if "claim" in possible and state.boards[-1].extra < state.boards[-1].claimable:
        return entries.Claim(points=state.boards[-1].claimable)
    if "confirm" in possible:
        return entries.Confirm()
    if "decision" in possible:
        return entries.Decision(winner=secrets.choice(state.undecided), reason=_("Drawn by lot."))
    return entries.TimeUp() if state.bell else None


def _append(
    tx: Tx, room: Room, steps: list[Ruled], played: PlayedShot | None, id: str | None, seq: int | None = None
) -> None:
    while entry := _call(room):
        steps.append(_enter(tx, room, entry))
    was_bot = played is not None and room.seats[played.seat].bot
    room.discs = _discs(room, steps, played)
    room.seq = room.seq + 1 if seq is None else seq
    move = RoomMove(room_id=room.id, seq=room.seq, client_id=id, played=played, steps=tuple(steps))
    move.state, move.discs = room.state, room.discs
    tx.add(move)
    if played and was_bot:
        # Bots shoot faster than they can be watched, and the next player must not pay for it.
        watched = max(room.turn_began_at or tx.now, tx.now)
        room.turn_began_at = watched + timedelta(seconds=played.seconds + 1)
    else:
        room.turn_began_at = tx.now
    _schedule(tx, room)
    if room.state.status == "finished":
        _finish(tx, room)
    elif room.seq >= MOST_MOVES:
        close(tx, room)
    touch(tx, room)


def _discs(room: Room, steps: list[Ruled], played: PlayedShot | None) -> tuple[Disc, ...]:
    state = room.state
    if state.sudden_death:
        return (Disc(1, state.sudden_death.next, 0.0, 0.0),)
    if is_racked(state):
        return settle(table_of(room).rack, state.position)
    lying = played.discs if played else room.discs
    if state.status == "playing":
        return settle(lying, state.position)
    last = next((step.ruling.board for step in reversed(steps) if step.ruling.board), None)
    return settle(lying, last.position) if last else lying


def _schedule(tx: Tx, room: Room) -> None:
    was, room.due_at = room.due_at, next_due(room, tx.now)
    if room.due_at and (was is None or was <= tx.now or room.due_at < was):
        tx.touch(DUE)


def _finish(tx: Tx, room: Room) -> None:
    room.status, room.finished_at, room.result = "finished", tx.now, room.state.result
    for seat, queens, slams in zip(room.seats, room.state.queens, room.state.slams, strict=True):
        seat.queens, seat.slams = queens, slams
    if room.can_count:
        tx.touch(RESULTS)
