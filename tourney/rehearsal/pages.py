"""Starting a rehearsal, and setting its pace."""

from litestar import get, post
from litestar.params import FromPath

from engine.words import _
from tourney.access.guards import organizers, owners
from tourney.events.frames import manage_frame
from tourney.events.tables import Event
from tourney.rehearsal import service
from tourney.storage.transaction import Tx
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered


@get("/manage/events/{event_id:str}/rehearsal", guards=[organizers])
@rendered
def rehearsal_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    frame = manage_frame(event, None, visit.actor, "settings")
    rehearsal = service.rehearsal_of(tx, event.id)
    return Page("rehearsal/rehearsal.html", frame, rehearsal=rehearsal, is_owner=visit.actor.is_owner)


@post("/manage/events/{event_id:str}/rehearsal", guards=[owners])
async def rehearse_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    copy = await visit.db.write(service.rehearse, event_id, visit.form(service.NewRehearsal), visit.actor)
    return visit.redirect(
        url("event_home_page", copy.id), _("This is a copy. Bots are about to draw it and play.")
    )


@post("/manage/events/{event_id:str}/pace", guards=[organizers])
async def set_pace_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(service.set_pace, event_id, visit.form(service.RehearsalPace).pace, visit.actor)
    return visit.redirect(url("event_home_page", event_id), _("The pace is set."))
