"""An organization's list of events, and the pages that set one up."""

from datetime import datetime

from litestar import get, post
from litestar.params import FromPath

from engine.refusals import Impossible
from engine.words import _
from tourney.access.guards import accounts, organizers, owners
from tourney.entries import erasure
from tourney.events import competitions, preset_form, service, stage_form
from tourney.events.frames import manage_frame, organization_frame
from tourney.events.listing import events_for
from tourney.events.schemas import EventChanges, NewEvent
from tourney.events.stages import format_of
from tourney.events.tables import Event
from tourney.events.zones_and_currencies import place_choices
from tourney.imports.steps import check_readable, import_unless_doubtful
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered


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
    def create(tx: Tx) -> tuple[str, str]:
        event = service.create_event(tx, visit.form(NewEvent), visit.actor)
        with stage_form.pointing_at_fields(visit.typed, preset_form.prefixes(visit.typed)):
            new = preset_form.read_competition(visit.typed, event.money)
            return event.id, competitions.create_competition(tx, event.id, new, visit.actor).id

    pasted = visit.text("entries").rstrip()
    if pasted:
        await check_readable(visit, pasted, "entries")
    event_id, competition_id = await visit.db.write(create)
    if not pasted:
        return visit.redirect(url("event_home_page", event_id))
    if doubtful := await import_unless_doubtful(visit, competition_id, pasted):
        return visit.redirect(url("import_page", doubtful), _("The event is made. Look over its entries."))
    return visit.redirect(url("draw_page", competition_id))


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
    data = visit.form(EventChanges)
    await visit.db.write(service.change_event, event_id, data, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/events/{event_id:str}/deletion", guards=[owners])
async def delete_event_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    name = await visit.db.read(lambda tx: tx.find(Event, event_id).name)
    if visit.text("name").casefold().split() != name.casefold().split():
        raise Impossible(
            _("Nothing was deleted. To delete this event, type its name: %(name)s", name=name), "name"
        )
    await visit.db.write(erasure.delete_event, event_id)
    return visit.redirect(url("events_page"), _("The event is deleted."))
