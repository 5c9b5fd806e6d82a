"""Copying an event from its settings."""

from litestar import post
from litestar.params import FromPath

from engine.words import _
from tourney.access.guards import owners
from tourney.copying import service
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit


@post("/manage/events/{event_id:str}/copies", guards=[owners])
async def copy_event_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    copy = await visit.db.write(service.copy_event, event_id, visit.form(service.NewEventCopy), visit.actor)
    return visit.redirect(
        url("event_home_page", copy.id), _("This is the new event. Check its fees, entry form and hours.")
    )
