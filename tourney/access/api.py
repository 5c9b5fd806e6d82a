"""The organization, its accounts and tokens, and each event's staff and history, over the API."""

from litestar import delete, get, patch, post, put
from litestar.params import FromPath, JSONBody

from tourney.access import devices, history, joining, organizations, signing_in, staffing
from tourney.access.guards import accounts, anyone, organizers, owners
from tourney.access.schemas import (
    AccountView,
    Appointment,
    ConnectionView,
    HistoryLineView,
    InvitationView,
    NewAccount,
    NewInvitation,
    NewToken,
    OrganizationChanges,
    OrganizationView,
    PasswordChange,
    SignInView,
    StaffView,
    TokenView,
)
from tourney.events.addresses import set_internet_address, venue_address
from tourney.events.schemas import NewInternetAddress
from tourney.events.tables import Event
from tourney.storage.transaction import Tx
from tourney.web.shapes import Items, Limit, view_from
from tourney.web.visit import CurrentVisit, reading, writing


@get("/organization", guards=[accounts])
async def read_organization(visit: CurrentVisit) -> OrganizationView:
    """The organization that you belong to."""
    return view_from(OrganizationView, await visit.db.read(organizations.organization_of, visit.actor))


@patch("/organization", guards=[owners])
async def rename_organization(data: JSONBody[OrganizationChanges], visit: CurrentVisit) -> OrganizationView:
    """Rename your organization."""
    organization = await visit.db.write(organizations.rename_organization, data.name, visit.actor)
    return view_from(OrganizationView, organization)


@post("/accounts", guards=[anyone])
async def create_account(data: JSONBody[NewAccount], visit: CurrentVisit) -> AccountView:
    """Make an account with an invitation's key, which is then used up."""
    account, _event_id = await joining.join(visit.db, data)
    return view_from(AccountView, account)


@get("/accounts", guards=[owners])
async def list_accounts(visit: CurrentVisit, limit: Limit = None) -> Items[AccountView]:
    """Your organization's accounts."""
    found = await visit.db.read(organizations.accounts_of, visit.actor)
    return Items.of([view_from(AccountView, account) for account in found], limit)


@delete("/accounts/{account_id:str}", guards=[owners])
async def remove_account(account_id: FromPath[str], visit: CurrentVisit) -> None:
    """Remove a member of staff from every event, and end their sign-ins."""
    await visit.db.write(organizations.remove_account, account_id, visit.actor)


@post("/password", guards=[anyone], status_code=204)
async def change_password(data: JSONBody[PasswordChange], visit: CurrentVisit) -> None:
    """Change a password, given the present one. The account's other sign-ins end."""
    await signing_in.change_password(visit.db, data.login, data.password, data.new_password, visit.actor)


@get("/sign-ins", guards=[accounts])
async def list_sign_ins(visit: CurrentVisit, limit: Limit = None) -> Items[SignInView]:
    """Your sign-ins or, for an owner, the whole organization's."""
    found = await visit.db.read(signing_in.sign_ins, visit.actor)
    return Items.of([SignInView.of(*pair) for pair in found], limit)


@delete("/sign-ins/{sign_in_id:str}", guards=[accounts])
async def end_sign_in(sign_in_id: FromPath[str], visit: CurrentVisit) -> None:
    """Sign a device out."""
    await visit.db.write(signing_in.end_sign_in, sign_in_id, visit.actor)


@post("/tokens", guards=[owners])
async def create_token(data: JSONBody[NewToken], visit: CurrentVisit) -> TokenView:
    """Make an API token. Its secret is in this answer and nowhere else."""
    return await visit.db.write(joining.make_token, data.name, visit.actor)


@get("/tokens", guards=[owners])
async def list_tokens(visit: CurrentVisit, limit: Limit = None) -> Items[TokenView]:
    """Your organization's API tokens, without their secrets."""
    found = await visit.db.read(organizations.tokens_of, visit.actor)
    return Items.of([TokenView.of(token) for token in found], limit)


@delete("/tokens/{token_id:str}", guards=[owners])
async def revoke_token(token_id: FromPath[str], visit: CurrentVisit) -> None:
    """Revoke an API token."""
    await visit.db.write(organizations.revoke_token, token_id)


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
@reading
def read_connection(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> ConnectionView:
    """Where devices can reach this server, whether one has, and whether printed codes point elsewhere."""
    event = tx.find(Event, event_id)
    return devices.connection(tx, event, venue_address(event, visit), visit.site.settings)


@put("/events/{event_id:str}/internet-address", guards=[organizers])
@writing
def put_internet_address(
    tx: Tx, event_id: FromPath[str], data: JSONBody[NewInternetAddress], visit: CurrentVisit
) -> ConnectionView:
    """A tunnel's or a proxy's, for public codes, team links and the entry link. Slips keep the local one."""
    event = set_internet_address(tx, event_id, data, visit.actor)
    return devices.connection(tx, event, venue_address(event, visit), visit.site.settings)
