"""The pages of both ends, and the two addresses that the venue calls."""

import asyncio

from litestar import get, post
from litestar.params import FromPath

from engine.words import _
from tourney.access.guards import anyone, organizers, owners
from tourney.backups import files
from tourney.backups.service import export_event, runs_the_server
from tourney.events.frames import manage_frame, organization_frame
from tourney.events.listing import events_for
from tourney.events.tables import Event
from tourney.mirror import hosting, receiving, status, venue
from tourney.mirror.pushes import KEY_HEADER, Answer, unpacked
from tourney.mirror.schemas import MirrorKeyView, NewHandover, NewMirror, NewMirrorKey
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.page import Frame, Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered


@post("/api/mirror/pushes", guards=[anyone], status_code=200, request_max_body_size=files.MOST_BYTES)
async def take_push(visit: CurrentVisit) -> Answer:
    secret = visit.request.headers.get(KEY_HEADER, "")
    await visit.db.read_first(receiving.key_for, secret)
    push, rows = await asyncio.to_thread(unpacked, await visit.request.body())
    return await visit.db.write(receiving.receive, visit.site.settings.database, secret, push, rows)


@post("/api/mirror/handover", guards=[anyone], status_code=200)
async def hand_event_over(visit: CurrentVisit) -> Reply:
    event_id = await visit.db.write(hosting.hand_over, visit.request.headers.get(KEY_HEADER, ""))
    return await export_event(visit, event_id)


@get("/mirror/{key:str}", guards=[anyone])
async def mirror_link_page(key: FromPath[str], visit: CurrentVisit) -> Reply:
    """Someone has opened the link instead of pasting it."""
    message = _("This link is for the organizers' computer. Paste it there, under Settings, then Online.")
    return await visit.render(lambda _tx: Page("web/problem.html", Frame(), status=200, message=message))


def _keys_page(tx: Tx, actor: Actor, made: MirrorKeyView | None = None) -> Page:
    events = [one for one in events_for(tx, actor) if not one.is_rehearsal]
    return Page(
        "mirror/keys.html",
        organization_frame(tx, actor, "backups"),
        keys=hosting.keys_of(tx, actor),
        made=made,
        events={one.id: one.name for one in events},
        copies=[one for one in events if one.mirrored_at],
        zone=events[0].timezone if events else "UTC",
        runs_the_server=runs_the_server(tx, actor),
    )


@get("/manage/mirrors", guards=[owners])
async def mirrors_page(visit: CurrentVisit) -> Reply:
    return await visit.render(_keys_page, visit.actor)


@post("/manage/mirrors", guards=[owners])
async def make_mirror_key_form(visit: CurrentVisit) -> Reply:
    made = await visit.db.write(hosting.make_key, visit.form(NewMirrorKey), visit.address, visit.actor)
    return await visit.render(_keys_page, visit.actor, made)


@post("/manage/mirror-keys/{mirror_key_id:str}/revocation", guards=[owners])
async def revoke_mirror_key_form(mirror_key_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(hosting.revoke_key, mirror_key_id)
    return visit.redirect_back(_("The link no longer works."))


@post("/manage/events/{event_id:str}/mirror/takeover", guards=[owners])
async def take_event_over_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(hosting.take_over, event_id, visit.actor)
    return visit.redirect(
        url("event_home_page", event_id), _("The event now runs here. Print the umpires' slips again.")
    )


@post("/manage/mirrors/handover", guards=[owners])
async def bring_event_form(visit: CurrentVisit) -> Reply:
    event_id = await venue.bring(visit, visit.form(NewHandover))
    return visit.redirect(
        url("event_home_page", event_id), _("The event now runs here, and the hosted one is its mirror.")
    )


@get("/manage/events/{event_id:str}/online", guards=[organizers])
@rendered
def online_event_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    return Page(
        "mirror/online.html",
        manage_frame(event, None, visit.actor, "settings", live=True),
        mirror=status.view_of(tx, event),
        may_mirror=runs_the_server(tx, visit.actor),
        is_owner=visit.actor.is_owner,
        address=event.address_to_follow(visit.address),
    )


@post("/manage/events/{event_id:str}/mirror", guards=[owners])
async def start_mirror_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await venue.start(visit, event_id, visit.form(NewMirror))
    return visit.redirect_back(_("Public codes and team links now lead to the mirror."))


@post("/manage/events/{event_id:str}/mirror/replacement", guards=[owners])
async def replace_mirror_copy_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(venue.send_all_again, event_id, visit.actor)
    return visit.redirect_back()


@post("/manage/events/{event_id:str}/mirror/stop", guards=[owners])
async def stop_mirror_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(venue.stop, event_id, visit.actor)
    return visit.redirect_back(_("Stopped mirroring the event."))
