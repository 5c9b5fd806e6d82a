"""Who a request to a room comes from, and whether this server lets them play."""

import re
from dataclasses import dataclass

from litestar.handlers import BaseRouteHandler

from engine.refusals import NotNow
from engine.words import _
from tourney.access.guards import Guard
from tourney.access.permissions import Permission
from tourney.entries.tables import Entry
from tourney.play import referee
from tourney.play.rooms import Occupant, new_token
from tourney.play.schemas import RoomView
from tourney.play.tables import Room
from tourney.play.views import view_of
from tourney.profiles.identity import who_is_playing
from tourney.storage.transaction import Tx, not_found
from tourney.web.cookies import read_cookie, set_cookie
from tourney.web.responses import Reply
from tourney.web.site import Connection, site_of
from tourney.web.urls import url
from tourney.web.visit import Visit

PLAYER = "tourney_player"
"""The cookie with the token that this browser uses for every seat it takes."""
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_TOKEN = re.compile(r"seat_[\w-]{32}", re.ASCII)
_COOKIE_SECONDS = 365 * 24 * 3600
WATCHED = "tourney_watched"
"""The cookie with the entry whose call this browser is waiting for."""
_WATCHED_SECONDS = 12 * 3600


@dataclass(frozen=True)
class _SeatGuard(Guard):
    """A seat's token is no organization's. It is let through here, and checked against the room's seats."""

    async def __call__(self, connection: Connection, handler: BaseRouteHandler) -> None:
        if bearer_token(connection) is None:
            await super().__call__(connection, handler)
        elif "\x00" in connection.scope["path"]:
            raise not_found()


players = _SeatGuard(Permission(is_public=True))


def bearer_token(connection: Connection) -> str | None:
    scheme, _space, secret = connection.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" and _TOKEN.fullmatch(secret.strip()) else None


def browser_token(visit: Visit) -> str | None:
    token = read_cookie(visit.request, PLAYER)
    return token if _TOKEN.fullmatch(token) else None


async def occupant(visit: Visit, token: str | None) -> Occupant:
    return Occupant(token or new_token(), await visit.db.read(who_is_playing, visit.request))


def go_to_room(visit: Visit, room: Room, who: Occupant) -> Reply:
    reply = visit.redirect(url("room_page", room.id))
    return set_cookie(visit.request, reply, PLAYER, who.token, _COOKIE_SECONDS)


def watched_entry(tx: Tx, visit: Visit) -> Entry | None:
    """The one that a link from an event names, or else that the last such link did."""
    id = visit.request.query_params.get("entry") or read_cookie(visit.request, WATCHED)
    return tx.get(Entry, id) if _ID.fullmatch(id) else None


def keep_watching(visit: Visit, reply: Reply) -> Reply:
    if _ID.fullmatch(id := visit.request.query_params.get("entry", "")):
        set_cookie(visit.request, reply, WATCHED, id, _WATCHED_SECONDS)
    return reply


async def casual_play(connection: Connection, _handler: object = None) -> None:
    """A guard, to follow the one that says who may ask."""
    if not site_of(connection).settings.play:
        raise NotNow(_("Casual play is switched off on this server."))


async def check_room_is_on(visit: Visit, room_id: str) -> None:
    """A competition's rooms go on when casual play is off, since an organizer asked for them."""
    if not visit.site.settings.play and not await visit.db.read(lambda tx: tx.find(Room, room_id).match_id):
        await casual_play(visit.request)


async def current_view(visit: Visit, room_id: str, token: str | None, after: int | None = None) -> RoomView:
    """Reading writes only when an organizer has changed the room's match."""

    def current(tx: Tx) -> RoomView | None:
        room = tx.find(Room, room_id)
        return None if referee.is_behind(tx, room) else view_of(tx, room, token, visit.address, after)

    return await visit.db.read(current) or await visit.db.write(
        lambda tx: view_of(tx, referee.lock(tx, room_id), token, visit.address, after)
    )
