"""The queue, its calls, the shared clock and the forecast over the API."""

from litestar import MediaType, delete, get, patch, post, put
from litestar.params import FromPath, JSONBody

from tourney.access.guards import anyone, desk, organizers, staff
from tourney.entries.tables import Entry
from tourney.events.tables import Event
from tourney.floor import bookings, calls, overview, settings, umpires
from tourney.floor.alerts import AlertView, alerts
from tourney.floor.forecasts.comparison import FormatComparisonView, compare
from tourney.floor.forecasts.expected import outlook
from tourney.floor.progress import progress_of
from tourney.floor.round_clock import round_clock, work_clock
from tourney.floor.schemas import (
    FloorSettingsChanges,
    ForecastQuestion,
    NewBooking,
    NewCall,
    NewRoundBooking,
    NewUmpire,
    NotBefore,
    RoundClockAction,
    UmpireChanges,
)
from tourney.floor.settings import FloorSettingsView
from tourney.floor.upcoming import NextMatchView, next_for
from tourney.floor.views import (
    BookingView,
    CallView,
    ForecastView,
    QueuedMatchView,
    RoundClockView,
    UmpireView,
    call_views,
)
from tourney.storage.transaction import Tx
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit, reading, writing


@get("/events/{event_id:str}/queue", guards=[anyone])
@reading
def read_queue(tx: Tx, event_id: FromPath[str], limit: Limit = None) -> Items[QueuedMatchView]:
    """The ready matches in turn, each with the table it could go to now or what it waits for."""
    return Items([QueuedMatchView.of(one) for one in overview.queued(tx, tx.find(Event, event_id), limit)])


@get("/events/{event_id:str}/calls", guards=[anyone])
async def read_calls(event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None) -> Items[CallView]:
    """The matches now on tables."""
    present = await visit.db.read(lambda tx: call_views(tx, overview.in_play(tx, tx.find(Event, event_id))))
    return Items.of(present, limit)


@get("/events/{event_id:str}/calls.txt", guards=[anyone], media_type=MediaType.TEXT)
@reading
def read_calls_as_text(tx: Tx, event_id: FromPath[str]) -> str:
    """The present and coming calls, to post in a chat."""
    event = tx.find(Event, event_id)
    places = overview.at_tables(tx, event, overview.in_play(tx, event))
    return overview.calls_as_text(event, places, overview.coming(tx, event), tx.now)


@post("/events/{event_id:str}/calls", guards=[organizers])
@writing
def fill_tables(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Items[CallView]:
    """Call a match to every free table, as far as matches can go."""
    return Items(call_views(tx, calls.fill_tables(tx, event_id, visit.actor)))


@post("/tables/{table_id:str}/call", guards=[organizers])
@writing
def call_next(tx: Tx, table_id: FromPath[str], visit: CurrentVisit) -> CallView:
    """Call the next match that can go to this table."""
    return call_views(tx, [calls.call_next(tx, table_id, visit.actor)])[0]


@post("/matches/{match_id:str}/call", guards=[organizers])
@writing
def call_match(tx: Tx, match_id: FromPath[str], data: JSONBody[NewCall], visit: CurrentVisit) -> CallView:
    """Call a match to a table, or move it to another."""
    return call_views(tx, [calls.call(tx, match_id, data, visit.actor)])[0]


@delete("/matches/{match_id:str}/call", guards=[organizers])
async def uncall_match(match_id: FromPath[str], visit: CurrentVisit) -> None:
    """Take back the call of a match that has not started."""
    await visit.db.write(calls.uncall, match_id, visit.actor)


@put("/entries/{entry_id:str}/not-before", guards=[desk])
async def delay_entry(entry_id: FromPath[str], data: JSONBody[NotBefore], visit: CurrentVisit) -> NotBefore:
    """Keep an entry from being called before a time."""
    await visit.db.write(calls.delay_entry, entry_id, data.at, visit.actor)
    return data


@get("/events/{event_id:str}/bookings", guards=[anyone])
@reading
def list_bookings(tx: Tx, event_id: FromPath[str], limit: Limit = None) -> Items[BookingView]:
    """The fixed matches and rounds that are still to be played, earliest first."""
    found = bookings.bookings_of(tx, tx.find(Event, event_id).id)
    return Items.of([BookingView.of(one) for one in found], limit)


@put("/matches/{match_id:str}/booking", guards=[organizers])
@writing
def fix_match(
    tx: Tx, match_id: FromPath[str], data: JSONBody[NewBooking], visit: CurrentVisit
) -> BookingView:
    """Fix a match to a time, a table or both."""
    return BookingView.of(bookings.fix_match(tx, match_id, data, visit.actor))


@delete("/matches/{match_id:str}/booking", guards=[organizers])
async def unfix_match(match_id: FromPath[str], visit: CurrentVisit) -> None:
    """Take away a match's own time and table."""
    await visit.db.write(bookings.unfix_match, match_id, visit.actor)


@put("/stages/{stage_id:str}/rounds/{number:int}/booking", guards=[organizers])
@writing
def fix_round(
    tx: Tx,
    stage_id: FromPath[str],
    number: FromPath[int],
    data: JSONBody[NewRoundBooking],
    visit: CurrentVisit,
) -> BookingView:
    """Fix a round to a time. It need not be drawn yet."""
    return BookingView.of(bookings.fix_round(tx, stage_id, number, data.at, visit.actor))


@delete("/stages/{stage_id:str}/rounds/{number:int}/booking", guards=[organizers])
async def unfix_round(stage_id: FromPath[str], number: FromPath[int], visit: CurrentVisit) -> None:
    """Take away a round's time."""
    await visit.db.write(bookings.unfix_round, stage_id, number, visit.actor)


@get("/entries/{entry_id:str}/next", guards=[anyone])
@reading
def read_next_match(tx: Tx, entry_id: FromPath[str]) -> NextMatchView | None:
    """Where and when an entry plays next, or null."""
    return next_for(tx, tx.find(Entry, entry_id))


@get("/events/{event_id:str}/alerts", guards=[organizers])
@reading
def read_alerts(tx: Tx, event_id: FromPath[str], limit: Limit = None) -> Items[AlertView]:
    """Whatever is waiting for the organizer."""
    event = tx.find(Event, event_id)
    playing = overview.in_play(tx, event)
    places = overview.at_tables(tx, event, playing)
    return Items.of(alerts(tx, event, playing, places, progress_of(tx, event)), limit)


@get("/events/{event_id:str}/floor", guards=[staff])
@reading
def read_floor_settings(tx: Tx, event_id: FromPath[str]) -> FloorSettingsView:
    """How matches are called, and the playing hours."""
    return settings.view_of(settings.settings_of(tx, event_id))


@patch("/events/{event_id:str}/floor", guards=[organizers])
@writing
def change_floor_settings(
    tx: Tx, event_id: FromPath[str], data: JSONBody[FloorSettingsChanges], visit: CurrentVisit
) -> FloorSettingsView:
    """Change the settings that are sent, and leave the others."""
    return settings.view_of(settings.change_settings(tx, event_id, data, visit.actor))


@get("/events/{event_id:str}/round-clock", guards=[anyone])
async def read_round_clock(event_id: FromPath[str], visit: CurrentVisit) -> RoundClockView | None:
    """The shared clock, or null if the event has none."""
    clock = await visit.db.read(lambda tx: round_clock(settings.settings_of(tx, tx.find(Event, event_id).id)))
    return RoundClockView.of(clock) if clock else None


@post("/events/{event_id:str}/round-clock", guards=[organizers], status_code=200)
async def set_round_clock(
    event_id: FromPath[str], data: JSONBody[RoundClockAction], visit: CurrentVisit
) -> RoundClockView:
    """Start, pause or reset the shared clock."""
    return RoundClockView.of(await visit.db.write(work_clock, event_id, data, visit.actor))


@get("/events/{event_id:str}/umpires", guards=[staff])
@reading
def list_umpires(tx: Tx, event_id: FromPath[str], limit: Limit = None) -> Items[UmpireView]:
    """The named umpires, with their tables."""
    return Items.of([UmpireView.of(one) for one in umpires.umpires_of(tx, event_id)], limit)


@post("/events/{event_id:str}/umpires", guards=[organizers])
@writing
def add_umpire(tx: Tx, event_id: FromPath[str], data: JSONBody[NewUmpire], visit: CurrentVisit) -> UmpireView:
    """Name an umpire."""
    return UmpireView.of(umpires.add_umpire(tx, event_id, data, visit.actor))


@patch("/umpires/{umpire_id:str}", guards=[organizers])
@writing
def assign_umpire(
    tx: Tx, umpire_id: FromPath[str], data: JSONBody[UmpireChanges], visit: CurrentVisit
) -> UmpireView:
    """Put an umpire at a table, or at none."""
    return UmpireView.of(umpires.change_umpire(tx, umpire_id, data, visit.actor))


@delete("/umpires/{umpire_id:str}", guards=[organizers])
async def remove_umpire(umpire_id: FromPath[str], visit: CurrentVisit) -> None:
    """Take an umpire off the list."""
    await visit.db.write(umpires.remove_umpire, umpire_id, visit.actor)


@get("/events/{event_id:str}/forecast", guards=[anyone])
@reading
def read_forecast(tx: Tx, event_id: FromPath[str]) -> ForecastView:
    """When the event should end, and each match start."""
    return ForecastView.of(outlook(tx, tx.find(Event, event_id)))


@post("/competitions/{competition_id:str}/forecast", guards=[organizers], status_code=200)
async def compare_formats(
    competition_id: FromPath[str], data: JSONBody[ForecastQuestion], visit: CurrentVisit
) -> FormatComparisonView:
    """Compare how long the usual formats would take. Nothing is changed."""
    return await compare(visit.site, competition_id, data)
