"""Who is asking."""

import hashlib
import secrets

from sqlalchemy import bindparam, func, select

from engine.words import _
from tourney.access import links
from tourney.access.tables import Account, Organization, SignIn, Staff, Token
from tourney.storage.columns import Linked
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotSignedIn
from tourney.web.actor import STRANGER, Actor

TOKEN_PREFIX = "tourney_"
_FOUNDING_LOCK = 0x666F756E64  # "found"
_TOKEN = select(Token.name, Token.organization_id).where(Token.digest == bindparam("digest"))
_SIGNED_IN = (
    select(SignIn.id, Account)
    .join(Account, Account.id == SignIn.account_id)
    .where(SignIn.digest == bindparam("digest"), SignIn.expires_at > bindparam("now"))
)
_POSTS = select(Staff.event_id, Staff.role).where(Staff.account_id == bindparam("account"))


def digest(secret: str) -> str:
    """What is stored in place of a random secret."""
    return hashlib.sha256(secret.encode()).hexdigest()


def identify(tx: Tx, bearer: str | None, cookie: str | None) -> Actor:
    """A bad token is an error. A sign-in that has ended is only a stranger."""
    if bearer is not None:
        return _bearer(tx, bearer)
    found = tx.execute(_SIGNED_IN, {"digest": digest(cookie or ""), "now": tx.now}).first()
    if found is None:
        return STRANGER
    sign_in_id, account = found
    staff = tx.connection().execute(_POSTS, {"account": account.id})
    return Actor(
        name=account.name,
        organization_id=account.organization_id,
        is_owner=account.is_owner,
        account_id=account.id,
        login=account.login,
        sign_in_id=sign_in_id,
        roles={post.event_id: post.role for post in staff},
    )


def _bearer(tx: Tx, secret: str) -> Actor:
    if secret.startswith(TOKEN_PREFIX):
        if token := tx.connection().execute(_TOKEN, {"digest": digest(secret)}).first():
            return Actor(name=token.name, organization_id=token.organization_id, is_owner=True)
    elif row := links.linked_row(tx, secret):
        return holder_of(row)
    raise NotSignedIn(_("This token or link is not valid. It may have been revoked: ask for a new one."))


def holder_of(row: Linked) -> Actor:
    return Actor(name=row.holder_name(), holds=row.id)


def first_organization(tx: Tx) -> Organization:
    """The organization that a new server starts with, made if there is none."""
    if tx.connection().dialect.name == "postgresql":
        # Servers that start together would each make one, and there is no row to lock yet.
        tx.execute(select(func.pg_advisory_xact_lock(_FOUNDING_LOCK)))
    oldest = select(Organization).order_by(Organization.created_at, Organization.id).limit(1)
    return tx.scalar(oldest) or tx.insert(Organization(name=_("My club"), created_at=tx.now))


def issue_token(tx: Tx, organization_id: str, name: str) -> tuple[Token, str]:
    """A new API token with its secret, which cannot be shown again."""
    secret = TOKEN_PREFIX + secrets.token_urlsafe(32)
    token = Token(organization_id=organization_id, name=name, digest=digest(secret), created_at=tx.now)
    return tx.insert(token), secret
