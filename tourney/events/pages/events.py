"""The organizer's list of events, a new event, and an event's settings."""

from datetime import datetime

from litestar import get, post
from litestar.params import FromPath

from engine.refusals import Impossible
from engine.words import _
from tourney.access.guards import accounts, organizers, owners
from tourney.events import preset_form, service
from tourney.events.competitions import create_competition
from tourney.events.frames import manage_frame, organization_frame
from tourney.events.listing import events_for
from tourney.events.schemas import EventChanges, NewEvent
from tourney.events.stage_form import pointing_at_fields
from tourney.events.stages import format_of
from tourney.events.tables import Event
from tourney.events.zones_and_currencies import place_choices
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.forms import Typed
from tourney.web.handlers import rendered
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit


@get("/manage", guards=[accounts])
@rendered
def events_page(tx: Tx, visit: CurrentVisit) -> Page:
    events = events_for(tx, visit.actor)
    if visit.actor.is_owner and not events:
        return _new_event(tx, visit.actor)
    return Page(
        "events/list.html",
        organization_frame(tx, visit.actor, "events"),
        events=events,
        is_owner=visit.actor.is_owner,
    )


@get("/manage/new-event", guards=[owners])
async def new_event_page(visit: CurrentVisit) -> Reply:
    return await visit.render(_new_event, visit.actor)


def _new_event(tx: Tx, actor: Actor) -> Page:
    last = next(iter(events_for(tx, actor, 1)), None)
    event = NewEvent(name="", tables=2)
    if last:
        event.timezone, event.currency = last.timezone, last.currency
    return Page(
        "events/new.html",
        organization_frame(tx, actor, "events"),
        event=event,
        is_first=last is None,
        asked=preset_form.questions(),
        places=_places(event, tx.now),
    )


def _places(event: Event | NewEvent, now: datetime) -> dict[str, object]:
    return place_choices(event.timezone, event.currency, now.date())


@post("/manage/new-event", guards=[owners])
async def create_event_form(visit: CurrentVisit) -> Reply:
    event_id = await visit.db.write(_create, await visit.form(NewEvent), await visit.typed(), visit.actor)
    return visit.redirect(url("event_home_page", event_id))


def _create(tx: Tx, new: NewEvent, typed: Typed, by: Actor) -> str:
    event = service.create_event(tx, new, by)
    with pointing_at_fields(typed, preset_form.prefixes(typed)):
        create_competition(tx, event.id, preset_form.read_competition(typed, event.currency), by)
    return event.id


@get("/manage/events/{event_id:str}/settings", guards=[organizers])
@rendered
def event_settings_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    return Page(
        "events/settings.html",
        manage_frame(event, None, visit.actor, "settings"),
        competitions=[
            (one, [_(format_of(stage).label) for stage in one.stages]) for one in event.competitions
        ],
        places=_places(event, tx.now),
        is_owner=visit.actor.is_owner,
    )


@post("/manage/events/{event_id:str}/settings", guards=[organizers])
async def change_event_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = await visit.form(EventChanges)
    await visit.db.write(service.change_event, event_id, data, visit.actor)
    return await visit.redirect_back(_("Saved."))


@post("/manage/events/{event_id:str}/deletion", guards=[owners])
async def delete_event_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    name = await visit.db.read(lambda tx: tx.find(Event, event_id).name)
    if (await visit.text("name")).casefold().split() != name.casefold().split():
        raise Impossible(
            _("Nothing was deleted. To delete this event, type its name: %(name)s", name=name), "name"
        )
    await visit.db.write(service.delete_event, event_id)
    return visit.redirect(url("events_page"), _("The event is deleted."))
