"""Erasing contact details. Names and results stay, and a player's details go with their last event."""

from sqlalchemy import ColumnElement, delete, or_, select, update

from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.schemas import ErasureView
from tourney.entries.tables import CONTACT_DETAILS, Entry, Import, Member, Player, Substitution
from tourney.events import service as events
from tourney.events.tables import Event
from tourney.storage.marks import mark
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

_NEEDED = Player.id.in_(select(Member.player_id).join(Entry).where(Entry.erased_at.is_(None)))


def erase_contacts(tx: Tx, event_id: str, by: Actor) -> ErasureView:
    tx.lock(Event, event_id)
    erased = erase_event(tx, event_id)
    mark(tx, Event, [event_id])
    mark(tx, Player, erased)
    note(tx, event_id, by, Action.erased_contacts)
    return ErasureView(len(erased), len(tx.scalars(select(Player.id).where(_in(event_id), _NEEDED)).all()))


def delete_event(tx: Tx, event_id: str) -> None:
    """This marks nothing, so a backup brings back whole an event that was deleted by mistake."""
    events.lock_whole_event(tx, event_id)
    erase_event(tx, event_id)
    events.delete_event(tx, event_id)


def erase_event(tx: Tx, event_id: str) -> list[str]:
    """Answers with the players whose details went."""
    nothing = dict.fromkeys(("source", "source_key", "address_key", "device_key"))
    tx.execute(update(Entry).filter_by(event_id=event_id).values(answers={}, erased_at=tx.now, **nothing))
    tx.execute(delete(Import).filter_by(event_id=event_id))
    return erase_unneeded(tx, _in(event_id))


def erase_unneeded(tx: Tx, players: ColumnElement[bool]) -> list[str]:
    erase = update(Player).where(players, ~_NEEDED).values(dict.fromkeys(CONTACT_DETAILS, ""))
    return list(tx.scalars(erase.returning(Player.id).execution_options(synchronize_session=False)))


def _in(event_id: str) -> ColumnElement[bool]:
    return or_(
        Player.id.in_(select(Member.player_id).filter_by(event_id=event_id)),
        Player.id.in_(select(Substitution.leaving_id).filter_by(event_id=event_id)),
    )
