"""Naming umpires, and putting each at a table."""

from collections.abc import Sequence

from msgspec import UNSET
from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _, listed
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.events.tables import Table
from tourney.floor.schemas import NewUmpire, UmpireChanges
from tourney.floor.tables import Umpire
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def umpires_of(tx: Tx, event_id: str) -> Sequence[Umpire]:
    return tx.scalars(
        select(Umpire).where(Umpire.event_id == event_id).order_by(Umpire.name, Umpire.id)
    ).all()


def umpire_names(tx: Tx, event_id: str) -> dict[str, str]:
    """By table. Two umpires may share one."""
    names: dict[str, list[str]] = {}
    for umpire in umpires_of(tx, event_id):
        if umpire.table_id:
            names.setdefault(umpire.table_id, []).append(umpire.name)
    return {table: listed(at_table) for table, at_table in names.items()}


def add_umpire(tx: Tx, event_id: str, new: NewUmpire, by: Actor) -> Umpire:
    umpire = tx.insert(Umpire(event_id=event_id, name=new.name))
    note(tx, event_id, by, Action.added_umpire, name=umpire.name)
    return _assign(tx, umpire, new.table, by) if new.table else umpire


def change_umpire(tx: Tx, umpire_id: str, changes: UmpireChanges, by: Actor) -> Umpire:
    umpire = tx.lock(Umpire, umpire_id)
    return umpire if changes.table is UNSET else _assign(tx, umpire, changes.table, by)


def _assign(tx: Tx, umpire: Umpire, table_id: str | None, by: Actor) -> Umpire:
    if table_id:
        number = table_in(tx, umpire.event_id, table_id).number
        note(tx, umpire.event_id, by, Action.placed_umpire, name=umpire.name, number=number)
    else:
        note(tx, umpire.event_id, by, Action.rested_umpire, name=umpire.name)
    umpire.table_id = table_id
    return umpire


def remove_umpire(tx: Tx, umpire_id: str, by: Actor) -> None:
    umpire = tx.lock(Umpire, umpire_id)
    tx.delete(umpire)
    note(tx, umpire.event_id, by, Action.removed_umpire, name=umpire.name)


def table_in(tx: Tx, event_id: str, table_id: str) -> Table:
    table = tx.get(Table, table_id)
    if table is None or table.event_id != event_id:
        raise Impossible(_("This event has no such table. Choose one of its own."), "table")
    return table
