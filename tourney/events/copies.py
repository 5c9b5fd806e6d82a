"""A mirror's copy of an event takes changes only from the venue."""

from collections.abc import Iterable

from sqlalchemy import bindparam, select

from engine.refusals import NotNow
from engine.words import _
from tourney.events.tables import Event
from tourney.storage.transaction import Tx, events_in

COPIES = select(Event.id).where(Event.mirrored_at.is_not(None))
MAY_CHANGE_COPIES = "may change copies"
"""In the `info` of a transaction that takes a push, or restores a backup."""
_AMONG = COPIES.where(Event.id.in_(bindparam("ids")))


def only_a_copy() -> NotNow:
    return NotNow(
        _("This is a live copy of the event. Changes are made at the venue, on the organizers' computer.")
    )


def refuse_changes_to_copies(tx: Tx, topics: Iterable[str]) -> None:
    """Every change to an event touches one of its topics, so no route and no background job gets past."""
    ids = sorted(events_in(topics))
    if ids and MAY_CHANGE_COPIES not in tx.info and tx.connection().scalar(_AMONG, {"ids": ids}):
        raise only_a_copy()
