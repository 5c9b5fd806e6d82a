"""Signing in and out, and changing a password."""

import secrets
import unicodedata
from datetime import timedelta

from sqlalchemy import delete, select

from engine.refusals import Impossible
from engine.words import _
from tourney.access import passwords
from tourney.access.actors import digest
from tourney.access.tables import Account, SignIn
from tourney.access.throttle import count_attempt, forget_attempts
from tourney.storage.database import Database
from tourney.storage.marks import mark, revoke
from tourney.storage.transaction import Tx, not_found
from tourney.web.actor import Actor

LIFETIME = timedelta(days=30)

# In the order to look for them: each browser also names those it descends from.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "CriOS": "Chrome", "Safari": "Safari"}
_SYSTEMS = {name: name for name in ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")}


def plain_login(typed: str) -> str:
    """Phones capitalize what is typed, so case does not count."""
    return unicodedata.normalize("NFKC", typed).strip().casefold()


def find_account(tx: Tx, login: str) -> Account | None:
    return tx.scalar(select(Account).where(Account.login == plain_login(login)))


async def _prove(db: Database, login: str, password: str) -> Account:
    """The account whose password this is. Pass it on through `_proven`, in case that has changed since."""

    def attempt(tx: Tx) -> Account | None:
        count_attempt(tx, plain_login(login))
        return find_account(tx, login)

    account = await db.write(attempt)
    if not await passwords.is_right(password, account.password_hash if account else None) or not account:
        raise _wrong()
    return account


async def sign_in(db: Database, login: str, password: str, user_agent: str) -> str:
    """The secret for the sign-in cookie."""
    account = await _prove(db, login, password)
    return await db.write(lambda tx: start_sign_in(tx, _proven(tx, account), user_agent))


async def change_password(db: Database, login: str, password: str, new_password: str, by: Actor) -> None:
    new_hash = await passwords.hashed(new_password, "new_password")
    account = await _prove(db, login, password)
    await db.write(lambda tx: set_password(tx, _proven(tx, account), new_hash, keep=by.sign_in_id))


def start_sign_in(tx: Tx, account: Account, user_agent: str) -> str:
    tx.execute(delete(SignIn).where(SignIn.account_id == account.id, SignIn.expires_at <= tx.now))
    secret = secrets.token_urlsafe(32)
    tx.add(
        SignIn(
            organization_id=account.organization_id,
            account_id=account.id,
            digest=digest(secret),
            device=_device(user_agent),
            created_at=tx.now,
            expires_at=tx.now + LIFETIME,
        )
    )
    return secret


def set_password(tx: Tx, account: Account, password_hash: str, keep: str | None = None) -> None:
    """Whoever knew the old one is signed out, except on the sign-in to `keep`."""
    account.password_hash = password_hash
    mark(tx, Account, [account.id])
    revoke(tx, *tx.scalars(select(SignIn).where(SignIn.account_id == account.id, SignIn.id != keep)))
    forget_attempts(tx, account.login)


def sign_ins(tx: Tx, by: Actor) -> list[tuple[SignIn, Account]]:
    """An owner sees the whole organization's, so as to end the one on a lost tablet."""
    whose = Account.organization_id == by.organization_id if by.is_owner else Account.id == by.account_id
    query = select(SignIn, Account).join(Account, Account.id == SignIn.account_id)
    query = query.where(whose, SignIn.expires_at > tx.now).order_by(SignIn.created_at.desc(), SignIn.id)
    return [(one, account) for one, account in tx.execute(query)]


def end_sign_in(tx: Tx, sign_in_id: str, by: Actor) -> None:
    ended = tx.lock(SignIn, sign_in_id)
    if not (by.is_owner or ended.account_id == by.account_id):
        raise not_found()
    revoke(tx, ended)


def _proven(tx: Tx, checked: Account) -> Account:
    account = tx.lock(Account, checked.id)
    if account.password_hash != checked.password_hash:
        raise _wrong()
    forget_attempts(tx, account.login)
    return account


def _wrong() -> Impossible:
    return Impossible(_("The user name or the password is wrong. Check both, and try again."), "password")


def _device(user_agent: str) -> str:
    found = (next((names[key] for key in names if key in user_agent), "") for names in (_BROWSERS, _SYSTEMS))
    return " · ".join(filter(None, found))
