"""Signing in, accounts, staff, history and connecting a device."""

from urllib.parse import urlsplit

from litestar import get, post
from litestar.params import FromPath, FromQuery

from engine.words import _
from tourney.access import devices, history, joining, organizations, signing_in, staffing
from tourney.access.guards import accounts, anyone, organizers, owners
from tourney.access.organizations import accounts_of
from tourney.access.roles import jobs
from tourney.access.schemas import (
    Appointment,
    Credentials,
    HistoryLineView,
    InvitationView,
    NewAccount,
    NewInvitation,
    NewToken,
    OrganizationChanges,
    PasswordChange,
    SignInView,
    StaffView,
)
from tourney.access.tables import Account, Organization
from tourney.entries.listing import PageNumber
from tourney.events import service
from tourney.events.addresses import set_internet_address, venue_address
from tourney.events.frames import manage_frame, organization_frame
from tourney.events.schemas import NewInternetAddress, SlipView
from tourney.events.tables import Event
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotAllowed
from tourney.web.actor import Actor
from tourney.web.cookies import SIGN_IN, set_cookie
from tourney.web.network import is_loopback
from tourney.web.page import Frame, Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, Visit, local_path, rendered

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


@get("/manage/account", guards=[accounts])
@rendered
def account_page(tx: Tx, visit: CurrentVisit) -> Page:
    return Page(
        "access/account.html",
        organization_frame(tx, visit.actor, "account"),
        account=_own(tx, visit.actor),
        sign_ins=[SignInView.of(*pair) for pair in signing_in.sign_ins(tx, visit.actor)],
        current=visit.actor.sign_in_id,
    )


def _own(tx: Tx, actor: Actor) -> Account:
    if actor.account_id is None:
        raise NotAllowed(_("A token has no account. Sign in to see yours."))
    return tx.find(Account, actor.account_id)


@post("/manage/account/password", guards=[accounts])
async def change_password_form(visit: CurrentVisit) -> Reply:
    typed = {name: visit.text(name) for name in ("password", "new_password")}
    data = visit.form(PasswordChange, login=(await visit.db.read(_own, visit.actor)).login, **typed)
    await signing_in.change_password(visit.db, data.login, data.password, data.new_password, visit.actor)
    return visit.redirect_back(_("Your password is changed, and your other devices are signed out."))


@post("/manage/sign-ins/{sign_in_id:str}/end", guards=[accounts])
async def end_sign_in_form(sign_in_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(signing_in.end_sign_in, sign_in_id, visit.actor)
    return visit.redirect_back(_("That device is signed out."))


@get("/manage/organization", guards=[owners])
@rendered
def organization_page(tx: Tx, visit: CurrentVisit) -> Page:
    return Page(
        "access/organization.html",
        organization_frame(tx, visit.actor, "organization"),
        organization=organizations.organization_of(tx, visit.actor),
        accounts=organizations.accounts_of(tx, visit.actor),
        tokens=organizations.tokens_of(tx, visit.actor),
    )


@post("/manage/organization", guards=[owners])
async def rename_organization_form(visit: CurrentVisit) -> Reply:
    data = visit.form(OrganizationChanges)
    await visit.db.write(organizations.rename_organization, data.name, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/accounts/{account_id:str}/removal", guards=[owners])
async def remove_account_form(account_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(organizations.remove_account, account_id, visit.actor)
    return visit.redirect_back(_("The account is removed."))


@post("/manage/tokens", guards=[owners], status_code=200)
async def create_token_form(visit: CurrentVisit) -> Reply:
    data = visit.form(NewToken)
    token = await visit.db.write(joining.make_token, data.name, visit.actor)
    # Not a redirect, which would have to carry the secret.
    return await visit.render(
        lambda tx: Page("access/token.html", organization_frame(tx, visit.actor, "organization"), token=token)
    )


@post("/manage/tokens/{token_id:str}/revocation", guards=[owners])
async def revoke_token_form(token_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(organizations.revoke_token, token_id)
    return visit.redirect_back(_("The token is revoked."))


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


@get("/manage/events/{event_id:str}/connect", guards=[organizers])
@rendered
def connect_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    address = venue_address(event, visit)
    return Page(
        "access/connect.html",
        manage_frame(event, None, visit.actor, "settings", live=True),
        follows=[devices.DEVICES],
        connection=devices.connection(tx, event, address, visit.site.settings),
        is_cut_off=is_loopback(urlsplit(address).hostname or ""),
        port=visit.site.settings.port,
        slips=[SlipView.of(table, address) for table in event.tables],
    )


@post("/manage/events/{event_id:str}/internet-address", guards=[organizers])
async def internet_address_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(set_internet_address, event_id, visit.form(NewInternetAddress), visit.actor)
    return visit.redirect_back(_("Saved. Codes that are already printed keep their old address."))


@post("/manage/tables/{table_id:str}/slip", guards=[organizers])
async def revoke_slip_form(table_id: FromPath[str], visit: CurrentVisit) -> Reply:
    table = await visit.db.write(service.revoke_slip, table_id, visit.actor)
    return visit.redirect_back(_("The old slip of table %(number)s no longer works.", number=table.number))
