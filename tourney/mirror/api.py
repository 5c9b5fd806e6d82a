"""Mirrors over the API, at both ends."""

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody

from tourney.access.guards import organizers, owners
from tourney.events.schemas import EventView
from tourney.events.tables import Event
from tourney.mirror import hosting, status, venue
from tourney.mirror.schemas import MirrorKeyView, MirrorView, NewHandover, NewMirror, NewMirrorKey
from tourney.storage.transaction import Tx, not_found
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit, writing


@post("/mirror-keys", guards=[owners])
async def make_mirror_key(data: JSONBody[NewMirrorKey], visit: CurrentVisit) -> MirrorKeyView:
    """On the hosted server: a `link` that lets one event be mirrored here."""
    return await visit.db.write(hosting.make_key, data, visit.address, visit.actor)


@get("/mirror-keys", guards=[owners])
async def list_mirror_keys(visit: CurrentVisit, limit: Limit = None) -> Items[MirrorKeyView]:
    """Newest first."""
    return Items.of(await visit.db.read(hosting.keys_of, visit.actor), limit)


@delete("/mirror-keys/{mirror_key_id:str}", guards=[owners])
async def revoke_mirror_key(mirror_key_id: FromPath[str], visit: CurrentVisit) -> None:
    """The link stops working. Its copy stays."""
    await visit.db.write(hosting.revoke_key, mirror_key_id)


@post("/events/{event_id:str}/mirror/takeover", guards=[owners])
@writing
def take_event_over(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> EventView:
    """On the hosted server: the copy becomes the event, and takes nothing more from the venue."""
    return EventView.of(hosting.take_over(tx, event_id, visit.actor), visit.address)


def _view(tx: Tx, event_id: str) -> MirrorView:
    if view := status.view_of(tx, tx.find(Event, event_id)):
        return view
    raise not_found()


@put("/events/{event_id:str}/mirror", guards=[owners])
async def start_mirror(event_id: FromPath[str], data: JSONBody[NewMirror], visit: CurrentVisit) -> MirrorView:
    """At the venue: mirror the event, contact details included, to the server that made the link."""
    await venue.start(visit, event_id, data)
    return await visit.db.read(_view, event_id)


@get("/events/{event_id:str}/mirror", guards=[organizers])
async def read_mirror(event_id: FromPath[str], visit: CurrentVisit) -> MirrorView:
    """How far behind the copy is."""
    return await visit.db.read(_view, event_id)


@delete("/events/{event_id:str}/mirror", guards=[owners])
async def stop_mirror(event_id: FromPath[str], visit: CurrentVisit) -> None:
    """The copy stays as it is."""
    await visit.db.write(venue.stop, event_id, visit.actor)


@post("/events/{event_id:str}/mirror/replacement", guards=[owners])
@writing
def replace_mirror_copy(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> MirrorView:
    """Once the mirror has `diverged`: put this server's event in place of the copy."""
    venue.send_all_again(tx, event_id, visit.actor)
    return _view(tx, event_id)


@post("/mirrors", guards=[owners])
async def bring_event(data: JSONBody[NewHandover], visit: CurrentVisit) -> EventView:
    """At the venue: fetch the event that the link was made for. The hosted one becomes its mirror."""
    event_id = await venue.bring(visit, data)
    return await visit.db.read(lambda tx: EventView.of(tx.find(Event, event_id), visit.address))
