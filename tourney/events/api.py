"""Events, tables and competitions over the API."""

from litestar import delete, get, patch, post
from litestar.params import FromPath, JSONBody

from tourney.access.guards import anyone, organizers, owners
from tourney.competition import changes
from tourney.entries import erasure
from tourney.events import competitions, service
from tourney.events.addresses import venue_address
from tourney.events.listing import events_for
from tourney.events.schemas import (
    CompetitionChanges,
    CompetitionView,
    EventChanges,
    EventView,
    NewCompetition,
    NewEvent,
    SlipView,
    TableChanges,
    TableView,
)
from tourney.events.tables import Competition, Event
from tourney.storage.transaction import Tx
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit, reading, writing


@post("/events", guards=[owners])
@writing
def create_event(tx: Tx, data: JSONBody[NewEvent], visit: CurrentVisit) -> EventView:
    """Create an event with its tables."""
    return EventView.of(service.create_event(tx, data, visit.actor), visit.address)


@get("/events", guards=[anyone])
@reading
def list_events(tx: Tx, visit: CurrentVisit, limit: Limit = None) -> Items[EventView]:
    """Events, newest first and rehearsals last: your own, or everyone's if you send no token."""
    return Items.of([EventView.of(one, visit.address) for one in events_for(tx, visit.actor, limit)])


@get("/events/{event_id:str}", guards=[anyone])
@reading
def read_event(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> EventView:
    """One event."""
    return EventView.of(tx.find(Event, event_id), visit.address)


@patch("/events/{event_id:str}", guards=[organizers])
@writing
def change_event(
    tx: Tx, event_id: FromPath[str], data: JSONBody[EventChanges], visit: CurrentVisit
) -> EventView:
    """Change an event's details or its number of tables."""
    return EventView.of(service.change_event(tx, event_id, data, visit.actor), visit.address)


@delete("/events/{event_id:str}", guards=[owners])
async def delete_event(event_id: FromPath[str], visit: CurrentVisit) -> None:
    """Delete an event with its entries, payments, results and history."""
    await visit.db.write(erasure.delete_event, event_id)


@get("/events/{event_id:str}/tables", guards=[anyone])
@reading
def list_tables(
    tx: Tx, event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[TableView]:
    """An event's tables, each with its public address."""
    return Items.of([TableView.of(one, visit.address) for one in tx.find(Event, event_id).tables], limit)


@patch("/tables/{table_id:str}", guards=[organizers])
@writing
def change_table(
    tx: Tx, table_id: FromPath[str], data: JSONBody[TableChanges], visit: CurrentVisit
) -> TableView:
    """Take a table out of use, or put it back."""
    return TableView.of(service.set_table_in_use(tx, table_id, data.in_use, visit.actor), visit.address)


@get("/events/{event_id:str}/slips", guards=[organizers])
@reading
def list_slips(tx: Tx, event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None) -> Items[SlipView]:
    """The private link that opens each table's pad."""
    event = tx.find(Event, event_id)
    return Items.of([SlipView.of(one, venue_address(event, visit)) for one in event.tables], limit)


@post("/tables/{table_id:str}/slip", guards=[organizers])
@writing
def renew_slip(tx: Tx, table_id: FromPath[str], visit: CurrentVisit) -> SlipView:
    """Revoke a table's umpire slip, and answer with the one that replaces it."""
    table = service.revoke_slip(tx, table_id, visit.actor)
    return SlipView.of(table, venue_address(table.event, visit))


@post("/events/{event_id:str}/competitions", guards=[organizers])
@writing
def create_competition(
    tx: Tx, event_id: FromPath[str], data: JSONBody[NewCompetition], visit: CurrentVisit
) -> CompetitionView:
    """Add a competition, with the stages planned for it."""
    return CompetitionView.of(competitions.create_competition(tx, event_id, data, visit.actor), visit.address)


@get("/events/{event_id:str}/competitions", guards=[anyone])
@reading
def list_competitions(
    tx: Tx, event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[CompetitionView]:
    """An event's competitions, in the order they were added."""
    return Items.of(
        [CompetitionView.of(one, visit.address) for one in tx.find(Event, event_id).competitions], limit
    )


@get("/competitions/{competition_id:str}", guards=[anyone])
@reading
def read_competition(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit) -> CompetitionView:
    """One competition, with its stages."""
    return CompetitionView.of(tx.find(Competition, competition_id), visit.address)


@patch("/competitions/{competition_id:str}", guards=[organizers])
@writing
def change_competition(
    tx: Tx, competition_id: FromPath[str], data: JSONBody[CompetitionChanges], visit: CurrentVisit
) -> CompetitionView:
    """Change a competition. New options of a drawn stage apply to the matches not yet started."""
    return CompetitionView.of(
        changes.change_competition(tx, competition_id, data, visit.actor), visit.address
    )


@delete("/competitions/{competition_id:str}", guards=[organizers])
async def delete_competition(competition_id: FromPath[str], visit: CurrentVisit) -> None:
    """Delete a competition that has no entries."""
    await visit.db.write(competitions.delete_competition, competition_id, visit.actor)
