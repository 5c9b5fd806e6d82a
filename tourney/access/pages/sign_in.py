"""Signing in and out, and joining by an invitation."""

from litestar import get, post
from litestar.params import FromPath, FromQuery

from engine.words import _
from tourney.access import joining, signing_in, staffing
from tourney.access.guards import anyone
from tourney.access.roles import jobs
from tourney.access.schemas import (
    Credentials,
    NewAccount,
)
from tourney.access.tables import Organization
from tourney.events.tables import Event
from tourney.storage.transaction import Tx
from tourney.web.cookies import SIGN_IN, set_cookie
from tourney.web.page import Frame, Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, Visit, local_path, rendered


@get("/sign-in", guards=[anyone])
@rendered
def sign_in_page(tx: Tx, next: FromQuery[str] = "") -> Page:
    return Page("access/sign_in.html", Frame(), next=next, has_owner=staffing.has_owner(tx))


@post("/sign-in", guards=[anyone])
async def sign_in_form(visit: CurrentVisit) -> Reply:
    data = visit.form(Credentials, password=visit.text("password"))
    secret = await signing_in.sign_in(visit.db, data.login, data.password, _user_agent(visit))
    return _signed_in(visit, secret, local_path(visit.text("next")) or url("events_page"))


@post("/sign-out", guards=[anyone])
async def sign_out_form(visit: CurrentVisit) -> Reply:
    if visit.actor.sign_in_id:
        await visit.db.write(signing_in.end_sign_in, visit.actor.sign_in_id, visit.actor)
    reply = visit.redirect(url("sign_in_page"), _("You are signed out."))
    return set_cookie(visit.request, reply, SIGN_IN, "")


@get("/join/{key:str}", guards=[anyone])
@rendered
def invitation_page(tx: Tx, key: FromPath[str], visit: CurrentVisit) -> Page:
    invitation = staffing.open_invitation(tx, key)
    event = tx.find(Event, invitation.event_id) if invitation.event_id else None
    return Page(
        "access/join.html",
        Frame(subtitle=tx.find(Organization, invitation.organization_id).name if event else ""),
        key=key,
        event=event,
        name=invitation.name,
        job=jobs()[invitation.role] if invitation.role else None,
        may_accept=staffing.may_accept(visit.actor, invitation),
    )


@post("/join/{key:str}", guards=[anyone])
async def join_form(key: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(NewAccount, key=key, password=visit.text("password"))
    account, event_id = await joining.join(visit.db, data)
    secret = await visit.db.write(signing_in.start_sign_in, account, _user_agent(visit))
    return _signed_in(visit, secret, url("event_home_page", event_id) if event_id else url("events_page"))


@post("/join/{key:str}/acceptance", guards=[anyone])
async def accept_invitation_form(key: FromPath[str], visit: CurrentVisit) -> Reply:
    event_id = await visit.db.write(staffing.accept, key, visit.actor)
    return visit.redirect(url("event_home_page", event_id))


def _user_agent(visit: Visit) -> str:
    return visit.request.headers.get("user-agent", "")


def _signed_in(visit: Visit, secret: str, target: str) -> Reply:
    reply = visit.redirect(target)
    return set_cookie(visit.request, reply, SIGN_IN, secret, int(signing_in.LIFETIME.total_seconds()))
