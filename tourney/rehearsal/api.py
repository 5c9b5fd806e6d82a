"""Rehearsals over the API."""

from litestar import post, put
from litestar.params import FromPath, JSONBody

from tourney.access.guards import organizers, owners
from tourney.events.schemas import EventView
from tourney.rehearsal import service
from tourney.rehearsal.service import NewRehearsal, RehearsalPace
from tourney.storage.transaction import Tx
from tourney.web.visit import CurrentVisit, writing


@post("/events/{event_id:str}/rehearsals", guards=[owners])
@writing
def rehearse(tx: Tx, event_id: FromPath[str], data: JSONBody[NewRehearsal], visit: CurrentVisit) -> EventView:
    """Make a copy of the event, which bots then play. Answers with the copy."""
    return EventView.of(service.rehearse(tx, event_id, data, visit.actor), visit.address)


@put("/events/{event_id:str}/pace", guards=[organizers])
async def set_pace(
    event_id: FromPath[str], data: JSONBody[RehearsalPace], visit: CurrentVisit
) -> RehearsalPace:
    """Pause a rehearsal's bots, or change their pace."""
    await visit.db.write(service.set_pace, event_id, data.pace, visit.actor)
    return data
