"""One's own account, and the organization with its accounts and tokens."""

from litestar import get, post
from litestar.params import FromPath

from engine.words import _
from tourney.access import joining, organizations, signing_in
from tourney.access.guards import accounts, owners
from tourney.access.schemas import (
    NewToken,
    OrganizationChanges,
    PasswordChange,
    SignInView,
)
from tourney.access.tables import Account
from tourney.events.frames import organization_frame
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotAllowed
from tourney.web.actor import Actor
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.visit import CurrentVisit, rendered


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
