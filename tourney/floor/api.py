"""The queue and its calls over the API."""

from litestar import MediaType, delete, get, post, put
from litestar.params import FromPath, JSONBody

from tourney.access.guards import anyone, desk, organizers
from tourney.entries.tables import Entry
from tourney.events.tables import Event
from tourney.floor import calls, overview
from tourney.floor.alerts import AlertView, alerts
from tourney.floor.progress import progress_of
from tourney.floor.schemas import NewCall, NotBefore
from tourney.floor.upcoming import NextMatchView, next_for
from tourney.floor.views import CallView, QueuedMatchView, call_views
from tourney.storage.transaction import Tx
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit


@get("/events/{event_id:str}/queue", guards=[anyone])
async def read_queue(
    event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[QueuedMatchView]:
    """The ready matches in turn, each with the table it could go to now or what it waits for."""
    return await visit.db.read(
        lambda tx: Items(
            [QueuedMatchView.of(one) for one in overview.queued(tx, tx.find(Event, event_id), limit)]
        )
    )


@get("/events/{event_id:str}/calls", guards=[anyone])
async def read_calls(event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None) -> Items[CallView]:
    """The matches now on tables."""
    present = await visit.db.read(lambda tx: call_views(tx, overview.in_play(tx, tx.find(Event, event_id))))
    return Items.of(present, limit)


@get("/events/{event_id:str}/calls.txt", guards=[anyone], media_type=MediaType.TEXT)
async def read_calls_as_text(event_id: FromPath[str], visit: CurrentVisit) -> str:
    """The present and coming calls, to post in a chat."""

    def read(tx: Tx) -> str:
        event = tx.find(Event, event_id)
        places = overview.at_tables(tx, event, overview.in_play(tx, event))
        return overview.calls_as_text(event, places, overview.coming(tx, event), tx.now)

    return await visit.db.read(read)


@post("/events/{event_id:str}/calls", guards=[organizers])
async def fill_tables(event_id: FromPath[str], visit: CurrentVisit) -> Items[CallView]:
    """Call a match to every free table, as far as matches can go."""
    return await visit.db.write(
        lambda tx: Items(call_views(tx, calls.fill_tables(tx, event_id, visit.actor)))
    )


@post("/tables/{table_id:str}/call", guards=[organizers])
async def call_next(table_id: FromPath[str], visit: CurrentVisit) -> CallView:
    """Call the next match that can go to this table."""
    return await visit.db.write(lambda tx: call_views(tx, [calls.call_next(tx, table_id, visit.actor)])[0])


@post("/matches/{match_id:str}/call", guards=[organizers])
async def call_match(match_id: FromPath[str], data: JSONBody[NewCall], visit: CurrentVisit) -> CallView:
    """Call a match to a table, or move it to another."""
    return await visit.db.write(lambda tx: call_views(tx, [calls.call(tx, match_id, data, visit.actor)])[0])


@delete("/matches/{match_id:str}/call", guards=[organizers])
async def uncall_match(match_id: FromPath[str], visit: CurrentVisit) -> None:
    """Take back the call of a match that has not started."""
    await visit.db.write(calls.uncall, match_id, visit.actor)


@put("/entries/{entry_id:str}/not-before", guards=[desk])
async def delay_entry(entry_id: FromPath[str], data: JSONBody[NotBefore], visit: CurrentVisit) -> NotBefore:
    """Keep an entry from being called before a time."""
    await visit.db.write(calls.delay_entry, entry_id, data.at, visit.actor)
    return data


@get("/entries/{entry_id:str}/next", guards=[anyone])
async def read_next_match(entry_id: FromPath[str], visit: CurrentVisit) -> NextMatchView | None:
    """Where and when an entry plays next, or null."""
    return await visit.db.read(lambda tx: next_for(tx, tx.find(Entry, entry_id)))


@get("/events/{event_id:str}/alerts", guards=[organizers])
async def read_alerts(event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None) -> Items[AlertView]:
    """Whatever is waiting for the organizer."""

    def read(tx: Tx) -> Items[AlertView]:
        event = tx.find(Event, event_id)
        playing = overview.in_play(tx, event)
        places = overview.at_tables(tx, event, playing)
        return Items.of(alerts(tx, event, playing, places, progress_of(tx, event)), limit)

    return await visit.db.read(read)


ROUTES = [
    read_queue,
    read_calls,
    read_calls_as_text,
    fill_tables,
    call_next,
    call_match,
    uncall_match,
    delay_entry,
    read_next_match,
    read_alerts,
]
