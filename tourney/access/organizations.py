"""An organization, its accounts and its API tokens."""

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.access.signing_in import plain_login
from tourney.access.tables import Account, Organization, Staff, Token
from tourney.storage.marks import revoke
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def organization_of(tx: Tx, actor: Actor) -> Organization:
    return tx.find(Organization, actor.organization_id or "")


def rename_organization(tx: Tx, name: str, by: Actor) -> Organization:
    organization = organization_of(tx, by)
    organization.name = name
    return organization


def create_account(
    tx: Tx, organization_id: str, *, login: str, name: str, password_hash: str, is_owner: bool
) -> Account:
    account = Account(
        organization_id=organization_id,
        login=plain_login(login),
        name=name,
        password_hash=password_hash,
        is_owner=is_owner,
    )
    try:
        return tx.insert(account)
    except IntegrityError as error:
        raise Impossible(
            _("The user name %(login)s is taken. Choose another.", login=login), "login"
        ) from error


def accounts_of(tx: Tx, by: Actor) -> list[Account]:
    query = select(Account).where(Account.organization_id == by.organization_id)
    return list(tx.scalars(query.order_by(Account.is_owner.desc(), Account.login)))


def remove_account(tx: Tx, account_id: str, by: Actor) -> None:
    """Its sign-ins and jobs go with it. The history keeps its name."""
    account = tx.lock(Account, account_id)
    if account.is_owner:
        raise NotNow(_("%(name)s owns this organization, so the account stays.", name=account.name))
    for event_id in tx.scalars(select(Staff.event_id).where(Staff.account_id == account.id)).all():
        note(tx, event_id, by, Action.removed_staff, name=account.name)
    revoke(tx, account)


def tokens_of(tx: Tx, by: Actor) -> list[Token]:
    query = select(Token).where(Token.organization_id == by.organization_id)
    return list(tx.scalars(query.order_by(Token.created_at, Token.id)))


def revoke_token(tx: Tx, token_id: str) -> None:
    revoke(tx, tx.lock(Token, token_id))
