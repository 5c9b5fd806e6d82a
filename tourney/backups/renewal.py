"""Renewing every link and token at once, as after a restore that may have brought old ones back."""

from sqlalchemy import select

from tourney.access.actions import Action
from tourney.access.history import note
from tourney.access.links import renew_links
from tourney.access.tables import Invitation, Organization, SignIn, Token
from tourney.entries.tables import Entry
from tourney.events.copies import MAY_CHANGE_COPIES
from tourney.events.service import lock_whole_event
from tourney.events.tables import Event
from tourney.mirror.tables import MirrorKey
from tourney.storage.marks import revoke
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def renew_everything(tx: Tx, by: Actor) -> None:
    """In the actor's organization. Only the sign-in that asks for it stays."""
    keep_keys(tx, by)
    tx.info[MAY_CHANGE_COPIES] = True  # An event that was taken over still opens to its links here.
    ours = {"organization_id": by.organization_id}
    for event_id in tx.scalars(select(Event.id).filter_by(**ours, mirrored_at=None).order_by(Event.id)).all():
        event = lock_whole_event(tx, event_id)
        renew_links(tx, [*event.tables, *tx.scalars(select(Entry).filter_by(event_id=event_id))])
        note(tx, event_id, by, Action.renewed_links)
    for kind in (Token, Invitation, SignIn, MirrorKey):
        revoke(tx, *tx.scalars(select(kind).filter_by(**ours).where(kind.id != by.sign_in_id)))


def keep_keys(tx: Tx, by: Actor) -> None:
    """The owner knows that nothing had been revoked."""
    tx.lock(Organization, by.organization_id or "").may_have_old_keys = False
