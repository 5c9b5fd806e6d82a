"""Invitations, and the staff that they bring to an event."""

import secrets
from datetime import timedelta

from sqlalchemy import select

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.actors import digest
from tourney.access.history import note
from tourney.access.organizations import create_account
from tourney.access.tables import Account, Invitation, Organization, Staff
from tourney.storage.marks import mark, revoke
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotAllowed, NotFound
from tourney.web.actor import Actor, Role

LIFETIME = timedelta(days=14)

_INVITED: dict[Role, Action] = {
    "organizer": Action.invited_organizer,
    "desk": Action.invited_desk,
    "umpire": Action.invited_umpire,
}
_APPOINTED: dict[Role, Action] = {
    "organizer": Action.joined_as_organizer,
    "desk": Action.joined_desk,
    "umpire": Action.joined_as_umpire,
}


def invite_owner(tx: Tx, organization_id: str) -> str | None:
    """The key of a link that makes the organization's first account, unless it has one.

    Earlier links stay good until one is used, since each of several servers prints its own.
    """
    tx.lock(Organization, organization_id)
    if has_owner(tx, organization_id):
        return None
    return _issue(tx, Invitation(organization_id=organization_id))


def has_owner(tx: Tx, organization_id: str | None = None) -> bool:
    """With no organization named, whether any has."""
    owners = select(Account.id).where(Account.is_owner)
    if organization_id:
        owners = owners.where(Account.organization_id == organization_id)
    return tx.scalar(owners.limit(1)) is not None


def invite(tx: Tx, event_id: str, name: str, role: Role, by: Actor) -> tuple[Invitation, str]:
    """An invitation with its key, which cannot be shown again."""
    invitation = Invitation(organization_id=by.organization_id, event_id=event_id, role=role, name=name)
    note(tx, event_id, by, _INVITED[role], name=name)
    return invitation, _issue(tx, invitation)


def invitations_to(tx: Tx, event_id: str) -> list[Invitation]:
    query = select(Invitation).where(Invitation.event_id == event_id, Invitation.expires_at > tx.now)
    return list(tx.scalars(query.order_by(Invitation.expires_at, Invitation.id)))


def withdraw_invitation(tx: Tx, invitation_id: str, by: Actor) -> None:
    invitation = tx.lock(Invitation, invitation_id)
    if invitation.event_id:
        note(tx, invitation.event_id, by, Action.withdrew_invitation, name=invitation.name)
    revoke(tx, invitation)


def open_invitation(tx: Tx, key: str) -> Invitation:
    query = select(Invitation).where(Invitation.digest == digest(key), Invitation.expires_at > tx.now)
    if invitation := tx.scalar(query):
        return invitation
    raise NotFound(_("This link has been used, withdrawn or has expired. Sign in, or ask for a new one."))


def accept_as_new(
    tx: Tx, key: str, *, login: str, name: str, password_hash: str
) -> tuple[Account, str | None]:
    """The new account, and the event that it was invited to."""
    invitation = _use(tx, key)
    is_owner = invitation.event_id is None
    home = invitation.organization_id
    account = create_account(tx, home, login=login, name=name, password_hash=password_hash, is_owner=is_owner)
    if is_owner:
        revoke(tx, *tx.scalars(select(Invitation).filter_by(organization_id=home, event_id=None)))
    _take_up(tx, invitation, account)
    return account, invitation.event_id


def may_accept(actor: Actor, invitation: Invitation) -> bool:
    """Whether the actor's account can take the job. An owner who tries a link out must not use it up."""
    is_member = actor.account_id is not None and actor.organization_id == invitation.organization_id
    return is_member and not actor.is_owner and invitation.event_id is not None


def accept(tx: Tx, key: str, by: Actor) -> str:
    """Take the job with the account already signed in. Answers with the event's id."""
    invitation = _use(tx, key)
    if not (invitation.event_id and may_accept(by, invitation)):
        raise NotAllowed(
            _("This invitation is not for the account you are signed in to. Make a new account.")
        )
    _take_up(tx, invitation, tx.find(Account, by.account_id or ""))
    return invitation.event_id


def staff_of(tx: Tx, event_id: str) -> list[tuple[Staff, Account]]:
    query = select(Staff, Account).join(Account, Account.id == Staff.account_id)
    query = query.where(Staff.event_id == event_id).order_by(Account.name, Account.login)
    return [(post, account) for post, account in tx.execute(query)]


def appoint(tx: Tx, event_id: str, account_id: str, role: Role, by: Actor) -> tuple[Staff, Account]:
    """Give one of the organization's accounts a job at an event, in place of any it had there."""
    account = tx.lock(Account, account_id)
    if account.is_owner:
        raise NotNow(_("%(name)s owns this organization, and can already do everything.", name=account.name))
    post = _post(tx, event_id, account_id) or Staff(event_id=event_id, account_id=account_id)
    if post.role != role:
        post.role = role
        mark(tx, Staff, [post.id] if post.id else [])
        note(tx, event_id, by, _APPOINTED[role], name=account.name)
    return tx.insert(post), account


def dismiss(tx: Tx, event_id: str, account_id: str, by: Actor) -> None:
    account = tx.lock(Account, account_id)
    if post := _post(tx, event_id, account_id):
        note(tx, event_id, by, Action.removed_staff, name=account.name)
        revoke(tx, post)


def _post(tx: Tx, event_id: str, account_id: str) -> Staff | None:
    return tx.scalar(select(Staff).where(Staff.event_id == event_id, Staff.account_id == account_id))


def _issue(tx: Tx, invitation: Invitation) -> str:
    key = secrets.token_urlsafe(18)
    invitation.digest = digest(key)
    invitation.expires_at = tx.now + LIFETIME
    tx.insert(invitation)
    return key


def _use(tx: Tx, key: str) -> Invitation:
    tx.lock(Organization, open_invitation(tx, key).organization_id)
    # Asked again under the lock, so that of two people with one link only the first gets in.
    invitation = open_invitation(tx, key)
    revoke(tx, invitation)
    tx.flush()
    return invitation


def _take_up(tx: Tx, invitation: Invitation, account: Account) -> None:
    if invitation.event_id and invitation.role:
        appoint(tx, invitation.event_id, account.id, invitation.role, Actor(name=account.name))
