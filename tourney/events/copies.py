"""An event runs on one server. A mirror's copy takes no changes, nor does a venue that was taken over."""

from collections.abc import Iterable

from sqlalchemy import bindparam, select

from engine.refusals import NotNow
from engine.words import _
from tourney.events.tables import Event
from tourney.mirror.tables import Mirror
from tourney.storage.transaction import Tx, events_in

_TAKEN_OVER = select(Mirror.event_id).filter_by(state="taken_over")
COPIES = select(Event.id).where(Event.mirrored_at.is_not(None) | Event.id.in_(_TAKEN_OVER))
MAY_CHANGE_COPIES = "may change copies"
"""In the `info` of a transaction that takes a push, restores a backup or renews links."""
_AMONG = COPIES.where(Event.id.in_(bindparam("ids")))


def only_a_copy() -> NotNow:
    return NotNow(
        _("This is a live copy of the event. Changes are made at the venue, on the organizers' computer.")
    )


def refuse_changes_to_copies(tx: Tx, topics: Iterable[str]) -> None:
    """Every change to an event touches one of its topics, so no route and no background job gets past."""
    ids = sorted(events_in(topics))
    if not ids or MAY_CHANGE_COPIES in tx.info:
        return
    if copy := tx.connection().scalar(_AMONG, {"ids": ids}):
        event = tx.find(Event, copy)
        if event.mirrored_at:
            raise only_a_copy()
        message = _("This event has moved to %(address)s. Enter this there.", address=event.mirror_address)
        raise NotNow(message)
