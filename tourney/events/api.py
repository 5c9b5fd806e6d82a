"""Events and competitions over the API."""

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from tourney.events import service
from tourney.events.schemas import CompetitionView, EventView, NewCompetition, NewEvent
from tourney.events.tables import Competition, Event
from tourney.web.guards import anyone, organizers, owners
from tourney.web.visit import Visit


@post("/events", guards=[owners])
async def create_event(data: JSONBody[NewEvent], visit: NamedDependency[Visit]) -> EventView:
    """Create an event with its tables."""
    return await visit.db.write(
        lambda tx: EventView.of(service.create_event(tx, data, visit.actor), visit.address)
    )


@get("/events/{event_id:str}", guards=[anyone])
async def read_event(event_id: FromPath[str], visit: NamedDependency[Visit]) -> EventView:
    return await visit.db.read(lambda tx: EventView.of(tx.find(Event, event_id), visit.address))


@post("/events/{event_id:str}/competitions", guards=[organizers])
async def create_competition(
    event_id: FromPath[str], data: JSONBody[NewCompetition], visit: NamedDependency[Visit]
) -> CompetitionView:
    """Add a competition, with the stages planned for it."""
    return await visit.db.write(
        lambda tx: CompetitionView.of(
            service.create_competition(tx, event_id, data, visit.actor), visit.address
        )
    )


@get("/competitions/{competition_id:str}", guards=[anyone])
async def read_competition(competition_id: FromPath[str], visit: NamedDependency[Visit]) -> CompetitionView:
    return await visit.db.read(
        lambda tx: CompetitionView.of(tx.find(Competition, competition_id), visit.address)
    )
