"""Which events someone is shown."""

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from tourney.events.tables import Event
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def events_for(tx: Tx, actor: Actor, limit: int | None = None) -> list[Event]:
    """Newest first. An owner has the organization's, staff their own, and the public the real ones."""
    query = select(Event).options(selectinload(Event.tables), selectinload(Event.competitions))
    if actor.is_owner:
        query = query.where(Event.organization_id == actor.organization_id)
    elif actor.account_id:
        query = query.where(Event.id.in_(actor.roles))
    else:
        query = query.where(~Event.is_rehearsal)
    return list(
        tx.scalars(query.order_by(Event.is_rehearsal, Event.created_at.desc(), Event.id).limit(limit))
    )
