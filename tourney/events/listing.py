"""Which events someone is shown."""

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from tourney.access.actors import Actor
from tourney.events import hooks
from tourney.events.tables import Event
from tourney.transaction import Tx


def events_for(tx: Tx, actor: Actor, limit: int | None = None) -> list[Event]:
    """Newest first. An owner has the organization's, staff those they work at, and the public all."""
    query = select(Event).options(selectinload(Event.tables), selectinload(Event.competitions))
    if actor.is_owner:
        query = query.where(Event.organization_id == actor.organization_id)
    elif actor.account_id:
        query = query.where(Event.id.in_(actor.roles))
    return list(
        tx.scalars(query.order_by(*hooks.LISTED_LAST, Event.created_at.desc(), Event.id).limit(limit))
    )
