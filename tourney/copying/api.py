"""Copying an event over the API."""

from litestar import post
from litestar.params import FromPath, JSONBody

from tourney.access.guards import owners
from tourney.copying import service
from tourney.copying.service import NewEventCopy
from tourney.events.schemas import EventView
from tourney.storage.transaction import Tx
from tourney.web.visit import CurrentVisit, writing


@post("/events/{event_id:str}/copies", guards=[owners])
@writing
def copy_event(
    tx: Tx, event_id: FromPath[str], data: JSONBody[NewEventCopy], visit: CurrentVisit
) -> EventView:
    """Make a new event with this one's set-up, and its entries if asked. Answers with the new event."""
    return EventView.of(service.copy_event(tx, event_id, data, visit.actor), visit.address)
