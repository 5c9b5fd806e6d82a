"""Letting someone in: by an invitation, or with an API token."""

from tourney.access import passwords, staffing
from tourney.access.actors import issue_token
from tourney.access.organizations import organization_of
from tourney.access.schemas import InvitationView, NewAccount, NewInvitation, TokenView
from tourney.access.tables import Account
from tourney.storage.database import Database
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.urls import url


async def join(db: Database, new: NewAccount) -> tuple[Account, str | None]:
    """Make an account by invitation. Also answers with the event that it is for, if any."""
    await db.read(staffing.open_invitation, new.key)  # Nobody without a link gets to spend a hash.
    password_hash = await passwords.hashed(new.password)
    return await db.write(
        staffing.accept_as_new, new.key, login=new.login, name=new.name, password_hash=password_hash
    )


def invite(tx: Tx, event_id: str, new: NewInvitation, address: str, by: Actor) -> InvitationView:
    invitation, key = staffing.invite(tx, event_id, new.name, new.role, by)
    return InvitationView.of(invitation, address + url("invitation_page", key))


def make_token(tx: Tx, name: str, by: Actor) -> TokenView:
    return TokenView.of(*issue_token(tx, organization_of(tx, by).id, name))
