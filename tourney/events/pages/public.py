"""The front page, and an event's own."""

from litestar import get
from litestar.params import FromPath

from engine.rules import rule_set
from engine.words import _
from tourney.access.guards import anyone
from tourney.events.frames import public_frame
from tourney.events.listing import events_for
from tourney.events.tables import Event
from tourney.storage.transaction import EVENTS, Tx
from tourney.web.actor import STRANGER
from tourney.web.page import Frame, Link, Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, cached

_NEWEST = 60


@get("/", guards=[anyone])
@cached
def front_page(tx: Tx) -> Page:
    frame = Frame(
        links=[
            Link(_("Your profile"), url("own_profile_page")),
            Link(_("For organizers"), url("events_page")),
        ]
    )
    return Page("events/front.html", frame, [EVENTS], events=events_for(tx, STRANGER, _NEWEST))


@get("/e/{event_id:str}", guards=[anyone])
async def event_page(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    ids = await visit.db.read(lambda tx: [one.id for one in tx.find(Event, event_id).competitions])
    return (
        visit.redirect(url("bracket_page", ids[0]))
        if len(ids) == 1
        else await visit.render_cached(_event, event_id)
    )


def _event(tx: Tx, event_id: str) -> Page:
    event = tx.find(Event, event_id)
    return Page(
        "events/event.html",
        public_frame(event, None, live=True),
        competitions=[(one, _(rule_set(one.rules).title)) for one in event.competitions],
    )
