"""An event's staff, invitations, history and address over the API."""

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody

from tourney.access import devices, history, joining, staffing
from tourney.access.guards import organizers, owners
from tourney.access.schemas import (
    Appointment,
    ConnectionView,
    HistoryLineView,
    InvitationView,
    NewInvitation,
    StaffView,
)
from tourney.events.tables import Event
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit


@get("/events/{event_id:str}/staff", guards=[organizers])
async def list_staff(event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None) -> Items[StaffView]:
    """Who works at an event, and as what."""
    found = await visit.db.read(staffing.staff_of, event_id)
    return Items.of([StaffView.of(*pair) for pair in found], limit)


@put("/events/{event_id:str}/staff/{account_id:str}", guards=[owners])
async def appoint_staff(
    event_id: FromPath[str], account_id: FromPath[str], data: JSONBody[Appointment], visit: CurrentVisit
) -> StaffView:
    """Give one of your organization's accounts a job at an event, or change it."""
    return StaffView.of(*await visit.db.write(staffing.appoint, event_id, account_id, data.role, visit.actor))


@delete("/events/{event_id:str}/staff/{account_id:str}", guards=[owners])
async def dismiss_staff(event_id: FromPath[str], account_id: FromPath[str], visit: CurrentVisit) -> None:
    """Remove someone from an event's staff."""
    await visit.db.write(staffing.dismiss, event_id, account_id, visit.actor)


@post("/events/{event_id:str}/invitations", guards=[owners])
async def invite_staff(
    event_id: FromPath[str], data: JSONBody[NewInvitation], visit: CurrentVisit
) -> InvitationView:
    """Invite someone to a job. The link is in this answer and nowhere else, and works once."""
    return await visit.db.write(joining.invite, event_id, data, visit.address, visit.actor)


@get("/events/{event_id:str}/invitations", guards=[organizers])
async def list_invitations(
    event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[InvitationView]:
    """The invitations that can still be accepted."""
    found = await visit.db.read(staffing.invitations_to, event_id)
    return Items.of([InvitationView.of(one) for one in found], limit)


@delete("/invitations/{invitation_id:str}", guards=[owners])
async def withdraw_invitation(invitation_id: FromPath[str], visit: CurrentVisit) -> None:
    """Make an invitation's link stop working."""
    await visit.db.write(staffing.withdraw_invitation, invitation_id, visit.actor)


@get("/events/{event_id:str}/history", guards=[organizers])
async def read_history(
    event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[HistoryLineView]:
    """Who changed what, newest first."""
    return Items(
        [HistoryLineView.of(one) for one in await visit.db.read(history.history_of, event_id, limit)]
    )


@get("/events/{event_id:str}/connection", guards=[organizers])
async def read_connection(event_id: FromPath[str], visit: CurrentVisit) -> ConnectionView:
    """Where devices can reach this server, whether one has, and whether printed codes point elsewhere."""
    return await visit.db.read(
        lambda tx: devices.connection(tx, tx.find(Event, event_id), visit.address, visit.site.settings)
    )


ROUTES = [
    list_staff,
    appoint_staff,
    dismiss_staff,
    invite_staff,
    list_invitations,
    withdraw_invitation,
    read_history,
    read_connection,
]
