"""An event's staff, and the history of what they did."""

from litestar import get, post
from litestar.params import FromPath, FromQuery

from engine.words import _
from tourney.access import history, joining, staffing
from tourney.access.guards import organizers, owners
from tourney.access.organizations import accounts_of
from tourney.access.roles import jobs
from tourney.access.schemas import (
    Appointment,
    HistoryLineView,
    InvitationView,
    NewInvitation,
    StaffView,
)
from tourney.entries.listing import PageNumber
from tourney.events.frames import manage_frame
from tourney.events.tables import Event
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.visit import CurrentVisit, rendered

LINES_ON_A_PAGE = 300


@get("/manage/events/{event_id:str}/staff", guards=[organizers])
@rendered
def staff_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    posts = [StaffView.of(*pair) for pair in staffing.staff_of(tx, event_id)]
    here = {one.account.id for one in posts}
    others = [account for account in accounts_of(tx, visit.actor) if account.id not in here]
    return Page(
        "access/staff.html",
        manage_frame(event, None, visit.actor, "settings", live=True),
        owners=[account for account in others if account.is_owner],
        posts=posts,
        elsewhere=[account for account in others if not account.is_owner],
        invitations=staffing.invitations_to(tx, event_id),
        jobs=jobs(),
        is_owner=visit.actor.is_owner,
    )


@post("/manage/events/{event_id:str}/invitations", guards=[owners], status_code=200)
async def invite_staff_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(NewInvitation)
    invitation = await visit.db.write(joining.invite, event_id, data, visit.address, visit.actor)
    # Not a redirect, which would have to carry the key.
    return await visit.render(_invited, event_id, invitation, visit.actor)


def _invited(tx: Tx, event_id: str, invitation: InvitationView, actor: Actor) -> Page:
    frame = manage_frame(tx.find(Event, event_id), None, actor, "settings")
    return Page("access/invited.html", frame, invitation=invitation)


@post("/manage/invitations/{invitation_id:str}/withdrawal", guards=[owners])
async def withdraw_invitation_form(invitation_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(staffing.withdraw_invitation, invitation_id, visit.actor)
    return visit.redirect_back(_("The invitation's link no longer works."))


@post("/manage/events/{event_id:str}/staff/{account_id:str}", guards=[owners])
async def appoint_staff_form(
    event_id: FromPath[str], account_id: FromPath[str], visit: CurrentVisit
) -> Reply:
    data = visit.form(Appointment)
    await visit.db.write(staffing.appoint, event_id, account_id, data.role, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/events/{event_id:str}/staff/{account_id:str}/removal", guards=[owners])
async def dismiss_staff_form(
    event_id: FromPath[str], account_id: FromPath[str], visit: CurrentVisit
) -> Reply:
    await visit.db.write(staffing.dismiss, event_id, account_id, visit.actor)
    return visit.redirect_back(_("They are no longer on this event's staff."))


@get("/manage/events/{event_id:str}/history", guards=[organizers])
@rendered
def history_page(
    tx: Tx, event_id: FromPath[str], visit: CurrentVisit, page: FromQuery[PageNumber] = 1
) -> Page:
    event = tx.find(Event, event_id)
    found = history.history_of(tx, event_id, LINES_ON_A_PAGE + 1, (page - 1) * LINES_ON_A_PAGE)
    return Page(
        "access/history.html",
        manage_frame(event, None, visit.actor, "settings", live=True),
        lines=[HistoryLineView.of(line) for line in found[:LINES_ON_A_PAGE]],
        page=page,
        has_older=len(found) > LINES_ON_A_PAGE,
    )
