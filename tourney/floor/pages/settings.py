"""The page on which the floor is set up."""

import datetime
from zoneinfo import ZoneInfo

from litestar import get, post
from litestar.params import FromPath
from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _
from tourney.access.guards import organizers
from tourney.entries.tables import Entry
from tourney.events.addresses import venue_address
from tourney.events.frames import manage_frame
from tourney.events.schemas import SlipView
from tourney.events.tables import Competition, Event
from tourney.floor import calls, settings, umpires
from tourney.floor.hours import ClockTime, PlayingBreak, PlayingDay
from tourney.floor.schemas import FloorSettingsChanges, NewUmpire, UmpireChanges
from tourney.floor.tables import Delay
from tourney.storage.transaction import Tx
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.shapes import Id, Input
from tourney.web.visit import CurrentVisit, rendered, writing


class _OnDay(Input):
    date: datetime.date


class _TypedBreak(Input):
    start: ClockTime | None = None
    end: ClockTime | None = None


class _TypedDay(_OnDay):
    opens: ClockTime
    closes: ClockTime
    breaks: tuple[_TypedBreak, ...] = ()


class _TypedDelay(_OnDay):
    entry: Id
    time: ClockTime


@get("/manage/events/{event_id:str}/floor", guards=[organizers])
@rendered
def floor_settings_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    kept = settings.settings_of(tx, event_id)
    today = tx.now.astimezone(ZoneInfo(event.timezone)).date()
    first_day = max(today, event.starts_on or today)
    entries = select(Entry.id, Entry.name, Competition.name).join(
        Competition, Competition.id == Entry.competition_id
    )
    entries = entries.where(Entry.event_id == event_id, Entry.status == "accepted")
    labels = {
        id: f"{name} · {competition}" if len(event.competitions) > 1 else name
        for id, name, competition in tx.execute(entries.order_by(Entry.name, Competition.number, Entry.id))
    }
    delays = (
        select(Delay).where(Delay.event_id == event_id, Delay.until > tx.now).order_by(Delay.until, Delay.id)
    )
    return Page(
        "floor/settings.html",
        manage_frame(event, None, visit.actor, "home"),
        settings=kept,
        first_day=first_day,
        next_day=kept.days[-1].date + datetime.timedelta(days=1) if kept.days else first_day,
        entries=labels,
        delays=[delay for delay in tx.scalars(delays) if delay.entry_id in labels],
        umpires=umpires.umpires_of(tx, event_id),
        tables=[(table.id, _("Table %(number)s", number=table.number)) for table in event.tables],
        slips={table.id: SlipView.of(table, venue_address(event, visit)).url for table in event.tables},
    )


@post("/manage/events/{event_id:str}/floor", guards=[organizers])
async def floor_settings_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(FloorSettingsChanges)
    await visit.db.write(settings.change_settings, event_id, data, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/events/{event_id:str}/days", guards=[organizers])
async def set_day_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    typed = visit.form(_TypedDay)
    if any((pause.start is None) != (pause.end is None) for pause in typed.breaks):
        raise Impossible(
            _("A break needs both a start and an end. Fill in the other, or clear it."), "breaks"
        )
    breaks = [PlayingBreak(pause.start, pause.end) for pause in typed.breaks if pause.start and pause.end]
    day = PlayingDay(typed.date, typed.opens, typed.closes, breaks)
    await visit.db.write(settings.set_day, event_id, day.date, day, visit.actor)
    return visit.redirect_back(_("The hours are saved."))


@post("/manage/events/{event_id:str}/days/removal", guards=[organizers])
async def remove_day_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(_OnDay)
    await visit.db.write(settings.set_day, event_id, data.date, None, visit.actor)
    return visit.redirect_back(_("The day is removed."))


@post("/manage/events/{event_id:str}/delays", guards=[organizers])
@writing
def delay_entry_form(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data, zone = visit.form(_TypedDelay), ZoneInfo(tx.find(Event, event_id).timezone)
    if not tx.has(Entry, id=data.entry, event_id=event_id):
        raise Impossible(_("That entry is not in this event. Choose one from the list."), "entry")
    until = datetime.datetime.combine(data.date, datetime.time.fromisoformat(data.time), zone)
    calls.delay_entry(tx, data.entry, until, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/entries/{entry_id:str}/any-time", guards=[organizers])
async def lift_delay_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(calls.delay_entry, entry_id, None, visit.actor)
    return visit.redirect_back(_("They may be called at any time."))


@post("/manage/events/{event_id:str}/umpires", guards=[organizers])
async def add_umpire_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(NewUmpire)
    await visit.db.write(umpires.add_umpire, event_id, data, visit.actor)
    return visit.redirect_back(_("The umpire is added."))


@post("/manage/umpires/{umpire_id:str}", guards=[organizers])
async def assign_umpire_form(umpire_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(UmpireChanges)
    await visit.db.write(umpires.change_umpire, umpire_id, data, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/umpires/{umpire_id:str}/removal", guards=[organizers])
async def remove_umpire_form(umpire_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(umpires.remove_umpire, umpire_id, visit.actor)
    return visit.redirect_back(_("The umpire is removed."))
