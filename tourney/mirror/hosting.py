"""What a hosted server's owner does: making links, handing an event to the venue, and taking it over."""

import secrets

from sqlalchemy import select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.actors import digest
from tourney.access.history import note
from tourney.backups.carrying import start_new_receipt_block
from tourney.events.copies import MAY_CHANGE_COPIES
from tourney.events.service import lock_whole_event
from tourney.events.tables import Event
from tourney.fees.ledger import last_receipt_number
from tourney.fees.tables import Payment
from tourney.mirror.receiving import key_for
from tourney.mirror.schemas import MirrorKeyView, NewMirrorKey
from tourney.mirror.tables import MirrorKey
from tourney.storage import marks
from tourney.storage.columns import Mark
from tourney.storage.transaction import EVENTS, Tx, event_topic, play_topic
from tourney.web.actor import Actor
from tourney.web.urls import url


def make_key(tx: Tx, new: NewMirrorKey, address: str, by: Actor) -> MirrorKeyView:
    """A link for an event replaces its earlier one."""
    secret = secrets.token_urlsafe(32)
    key = MirrorKey(organization_id=by.organization_id, digest=digest(secret), created_at=tx.now)
    if new.event:
        event = tx.get(Event, new.event)
        if event is None or event.organization_id != by.organization_id or event.is_rehearsal:
            raise Impossible(_("Choose one of your organization's events."), "event")
        key.copy_id = event.id
        marks.revoke(tx, *tx.scalars(select(MirrorKey).filter_by(copy_id=event.id, taken_at=None)))
    return _view(tx, tx.insert(key), address + url("mirror_link_page", secret))


def keys_of(tx: Tx, by: Actor) -> list[MirrorKeyView]:
    ours = select(MirrorKey).filter_by(organization_id=by.organization_id)
    return [_view(tx, key) for key in tx.scalars(ours.order_by(MirrorKey.created_at.desc()))]


def _view(tx: Tx, key: MirrorKey, link: str | None = None) -> MirrorKeyView:
    event = tx.find(Event, key.copy_id) if key.copy_id else None
    heard_at = event.mirrored_at if event and not key.taken_at else None
    return MirrorKeyView(
        key.id, key.created_at, key.copy_id, event.name if event else None, heard_at, key.taken_at, link
    )


def revoke_key(tx: Tx, key_id: str) -> None:
    """The copy stays as it is, until it is taken over or gets a new link."""
    marks.revoke(tx, tx.lock(MirrorKey, key_id))


def hand_over(tx: Tx, secret: str) -> str:
    """The event becomes a copy, and its id is given. It can be asked again until the venue's first push."""
    key = tx.lock(MirrorKey, key_for(tx, secret).id)
    if not key.copy_id or key.mark or key.taken_at:
        raise NotNow(_("This link brings no event. Ask for one that is made for the event."))
    event = lock_whole_event(tx, key.copy_id)
    event.mirrored_at = tx.info[MAY_CHANGE_COPIES] = tx.now
    tx.touch(EVENTS, event_topic(event.id), play_topic(event.id))
    return event.id


def take_over(tx: Tx, event_id: str, by: Actor) -> Event:
    keys = tx.lock_all(select(MirrorKey).filter_by(copy_id=event_id), {})
    event = lock_whole_event(tx, event_id)
    if event.mirrored_at is None:
        raise NotNow(_("This event is not a mirror's copy, so there is nothing to take over."))
    event.mirrored_at = None
    for key in keys:
        key.taken_at = key.taken_at or tx.now
    marks.mark(tx, MirrorKey, [key.id for key in keys])
    last = last_receipt_number(tx, event_id)
    counted = tx.scalar(select(Mark.number).filter_by(key=marks.key_of(Payment, event_id))) or 0
    marks.add(tx, {marks.key_of(Payment, event_id): max(0, last - counted)})
    start_new_receipt_block(tx, [event_id])
    note(tx, event_id, by, Action.took_over_event)
    tx.touch(EVENTS)
    return event
