"""The floor's settings, umpires, shared clock and forecasts over the API."""

from litestar import delete, get, patch, post
from litestar.params import FromPath, JSONBody

from tourney.access.guards import anyone, organizers, staff
from tourney.events.tables import Event
from tourney.floor import settings, umpires
from tourney.floor.forecasts.comparison import FormatComparisonView, compare
from tourney.floor.forecasts.expected import outlook
from tourney.floor.round_clock import round_clock, work_clock
from tourney.floor.schemas import (
    FloorSettingsChanges,
    ForecastQuestion,
    NewUmpire,
    RoundClockAction,
    UmpireChanges,
)
from tourney.floor.settings import FloorSettingsView
from tourney.floor.views import ForecastView, RoundClockView, UmpireView
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit


@get("/events/{event_id:str}/floor", guards=[staff])
async def read_floor_settings(event_id: FromPath[str], visit: CurrentVisit) -> FloorSettingsView:
    """How matches are called, and the playing hours."""
    return await visit.db.read(lambda tx: settings.view_of(settings.settings_of(tx, event_id)))


@patch("/events/{event_id:str}/floor", guards=[organizers])
async def change_floor_settings(
    event_id: FromPath[str], data: JSONBody[FloorSettingsChanges], visit: CurrentVisit
) -> FloorSettingsView:
    """Change the settings that are sent, and leave the others."""
    return await visit.db.write(
        lambda tx: settings.view_of(settings.change_settings(tx, event_id, data, visit.actor))
    )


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
async def list_umpires(
    event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[UmpireView]:
    """The named umpires, with their tables."""
    return await visit.db.read(
        lambda tx: Items.of([UmpireView.of(one) for one in umpires.umpires_of(tx, event_id)], limit)
    )


@post("/events/{event_id:str}/umpires", guards=[organizers])
async def add_umpire(event_id: FromPath[str], data: JSONBody[NewUmpire], visit: CurrentVisit) -> UmpireView:
    """Name an umpire."""
    return await visit.db.write(lambda tx: UmpireView.of(umpires.add_umpire(tx, event_id, data, visit.actor)))


@patch("/umpires/{umpire_id:str}", guards=[organizers])
async def assign_umpire(
    umpire_id: FromPath[str], data: JSONBody[UmpireChanges], visit: CurrentVisit
) -> UmpireView:
    """Put an umpire at a table, or at none."""
    return await visit.db.write(
        lambda tx: UmpireView.of(umpires.change_umpire(tx, umpire_id, data, visit.actor))
    )


@delete("/umpires/{umpire_id:str}", guards=[organizers])
async def remove_umpire(umpire_id: FromPath[str], visit: CurrentVisit) -> None:
    """Take an umpire off the list."""
    await visit.db.write(umpires.remove_umpire, umpire_id, visit.actor)


@get("/events/{event_id:str}/forecast", guards=[anyone])
async def read_forecast(event_id: FromPath[str], visit: CurrentVisit) -> ForecastView:
    """When the event should end, and each match start."""
    return await visit.db.read(lambda tx: ForecastView.of(outlook(tx, tx.find(Event, event_id))))


@post("/competitions/{competition_id:str}/forecast", guards=[organizers], status_code=200)
async def compare_formats(
    competition_id: FromPath[str], data: JSONBody[ForecastQuestion], visit: CurrentVisit
) -> FormatComparisonView:
    """Compare how long the usual formats would take. Nothing is changed."""
    return await compare(visit.site, competition_id, data)


ROUTES = [
    read_floor_settings,
    change_floor_settings,
    read_round_clock,
    set_round_clock,
    list_umpires,
    add_umpire,
    assign_umpire,
    remove_umpire,
    read_forecast,
    compare_formats,
]
