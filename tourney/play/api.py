"""Rooms over the API."""

from typing import Annotated

from litestar import get, post, put
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec.structs import asdict

from engine.physics import Table
from tourney.access.guards import anyone, organizers, organizers_or_entry
from tourney.events.addresses import sender_of
from tourney.play import online, queue, rooms, turns, worker
from tourney.play.clocks import table_of
from tourney.play.identity import (
    bearer_token,
    casual_play,
    check_room_is_on,
    current_view,
    occupant,
    players,
)
from tourney.play.rooms import Occupant, new_token
from tourney.play.schemas import (
    Aim,
    GuideView,
    NewMatchSeat,
    NewRematch,
    NewRoom,
    NewRoomBots,
    NewSeat,
    NewShot,
    OnlineStages,
    RoomView,
    SeatedRoomView,
)
from tourney.play.seats import held
from tourney.play.tables import Room
from tourney.profiles import identity as profiles
from tourney.storage.transaction import Tx
from tourney.web.visit import CurrentVisit, Visit, reading

After = Annotated[int | None, QueryParameter(ge=-1, le=10**9)]


@post("/rooms", guards=[players, casual_play])
async def open_room(data: JSONBody[NewRoom], visit: CurrentVisit) -> SeatedRoomView:
    """Open a simulated table. The answer has a private token for each of the caller's seats."""
    host = await occupant(visit, None)
    sender = None if visit.actor.organization_id else await visit.db.read(sender_of, visit)
    people = [Occupant(new_token(), host.profile) for _seat in range(data.seats)]
    return await _opened(visit, await visit.db.write(rooms.open_room, data, people, sender), people)


@get("/rooms/{room_id:str}", guards=[players])
async def read_room(room_id: FromPath[str], visit: CurrentVisit, after: After = None) -> RoomView:
    """The table as it stands, the same for every seat and spectator. With `after`, the moves since."""
    return await current_view(visit, room_id, bearer_token(visit.request), after)


@get("/rooms/{room_id:str}/table", guards=[players])
@reading
def read_room_table(tx: Tx, room_id: FromPath[str]) -> Table:
    """Its walls, pockets, base lines and sizes, in metres."""
    return table_of(tx.find(Room, room_id))


@post("/rooms/{room_id:str}/shots", guards=[players])
async def shoot(room_id: FromPath[str], data: JSONBody[NewShot], visit: CurrentVisit) -> RoomView:
    """Play the shot of the seat in turn. Sending it again changes nothing."""
    await check_room_is_on(visit, room_id)
    token = bearer_token(visit.request)
    if turn := await visit.db.read(turns.turn_for, room_id, data, token):
        most = queue.COMPETITION if turn.in_event else queue.CASUAL
        played = await queue.compute(visit.site.workers, most, worker.play_shot, turn, data.shot)
        await visit.db.write(turns.take_shot, room_id, data, played, token)
    return await current_view(visit, room_id, token, data.after)


@post("/rooms/{room_id:str}/guides", guards=[players], status_code=200)
async def guide_shot(room_id: FromPath[str], data: JSONBody[Aim], visit: CurrentVisit) -> GuideView:
    """The paths that a shot would make, for the seat in turn. Nothing is played."""
    await check_room_is_on(visit, room_id)
    turn = await visit.db.read(turns.turn_for, room_id, data, bearer_token(visit.request))
    assert turn
    return GuideView(
        (await queue.compute(visit.site.workers, queue.GUIDE, worker.play_shot, turn, data.shot)).motion
    )


@post("/rooms/{room_id:str}/seats", guards=[players, casual_play])
async def claim_seat(room_id: FromPath[str], data: JSONBody[NewSeat], visit: CurrentVisit) -> SeatedRoomView:
    """Take an empty seat by invitation. Play begins when the last is taken."""
    guest = await occupant(visit, bearer_token(visit.request))
    return await _opened(visit, await visit.db.write(rooms.claim, room_id, data, guest), [guest])


@post("/rooms/{room_id:str}/bots", guards=[players, casual_play])
async def add_bots(room_id: FromPath[str], data: JSONBody[NewRoomBots], visit: CurrentVisit) -> RoomView:
    """Give the empty seats to bots, and begin."""
    token = bearer_token(visit.request)
    await visit.db.write(rooms.fill_with_bots, room_id, data.level, token)
    return await current_view(visit, room_id, token)


@post("/rooms/{room_id:str}/departure", guards=[players])
async def leave_room(room_id: FromPath[str], visit: CurrentVisit) -> RoomView:
    """Leave. Once each side has had a turn this forfeits, for the partner too."""
    token = bearer_token(visit.request)
    await visit.db.write(rooms.leave, room_id, token)
    return await current_view(visit, room_id, token)


@post("/rooms/{room_id:str}/rematch", guards=[players, casual_play])
async def ask_for_rematch(
    room_id: FromPath[str], data: JSONBody[NewRematch], visit: CurrentVisit
) -> RoomView:
    """Offer or accept a rematch. The answer is the new room, where the same tokens work."""
    token = bearer_token(visit.request)
    asker = await occupant(visit, token) if profiles.HEADER in visit.request.headers else None
    again = await visit.db.write(rooms.rematch, room_id, data.level, token, asker)
    return await current_view(visit, again.id, token)


@post("/entries/{entry_id:str}/seats", guards=[organizers_or_entry])
async def take_match_seats(
    entry_id: FromPath[str], data: JSONBody[NewMatchSeat], visit: CurrentVisit
) -> SeatedRoomView:
    """Sit down for an online match. The key in the entry's link is a token for this."""
    player = await occupant(visit, None)
    return await _opened(visit, await visit.db.write(online.sit, entry_id, data, player), [player])


@get("/competitions/{competition_id:str}/online", guards=[anyone])
async def read_online(competition_id: FromPath[str], visit: CurrentVisit) -> OnlineStages:
    """The stages that are played online."""
    return OnlineStages(await visit.db.read(online.online_stages, competition_id))


@put("/competitions/{competition_id:str}/online", guards=[organizers])
async def set_online(
    competition_id: FromPath[str], data: JSONBody[OnlineStages], visit: CurrentVisit
) -> OnlineStages:
    """Have these stages played in rooms, and the others at the tables."""
    return OnlineStages(await visit.db.write(online.set_online, competition_id, data.stages, visit.actor))


async def _opened(visit: Visit, room: Room, people: list[Occupant]) -> SeatedRoomView:
    tokens = {seat.number: one.token for one in people for seat in held(room, one.token)}
    view = await current_view(visit, room.id, tokens[min(tokens)])
    return SeatedRoomView(**asdict(view), tokens=[tokens.get(seat.number) for seat in room.seats])
