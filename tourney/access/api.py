"""The organization, its accounts, sign-ins and tokens over the API."""

from litestar import delete, get, patch, post
from litestar.params import FromPath, JSONBody

from tourney.access import joining, organizations, signing_in
from tourney.access.guards import accounts, anyone, owners
from tourney.access.schemas import (
    AccountView,
    NewAccount,
    NewToken,
    OrganizationChanges,
    OrganizationView,
    PasswordChange,
    SignInView,
    TokenView,
)
from tourney.web.shapes import Items, Limit, view_from
from tourney.web.visit import CurrentVisit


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


ROUTES = [
    read_organization,
    rename_organization,
    create_account,
    list_accounts,
    remove_account,
    change_password,
    list_sign_ins,
    end_sign_in,
    create_token,
    list_tokens,
    revoke_token,
]
