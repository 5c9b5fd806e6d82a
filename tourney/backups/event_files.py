"""One event in a file, to carry between a hosted server and the venue's laptop."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, delete, or_, select

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.access.tables import Account, Invitation, Organization, Staff
from tourney.backups.carrying import Before, ids_in, start_new_receipt_block
from tourney.backups.files import EVENT_FILE, damaged, opened
from tourney.backups.losses import losses, summary
from tourney.competition.matches.tables import Match, Side
from tourney.entries.names import refresh_entries_of
from tourney.entries.tables import Entry, Player
from tourney.events.copies import only_a_copy
from tourney.events.service import lock_whole_event
from tourney.events.tables import OF_THIS_SERVER, Event
from tourney.events.tables import Table as EventTable
from tourney.fees.tables import Payment
from tourney.mirror.tables import Mirror
from tourney.sol import identities
from tourney.sol.tables import SolIdentity
from tourney.storage.columns import Base, Mark, Version
from tourney.storage.marks import key_of
from tourney.storage.snapshots import backup_path, insert_rows, new_snapshot, tag_of, whole_file
from tourney.storage.transaction import EVENTS, Tx, batches, match_topic, play_topic
from tourney.tables import TABLES
from tourney.web.actor import Actor

# Accounts never leave their server, and neither does what gives access to one.
_STAY_BEHIND = (Account.__table__, Staff.__table__, Invitation.__table__, Mirror.__table__)

_MARKED: tuple[type[Base], ...] = (Event, EventTable, Entry, Player)
_IDENTITIES = SolIdentity.metadata.tables[SolIdentity.__tablename__]
_WAS_CHANGED = Player.changed_at.is_not(None)

Rows = list[dict[str, Any]]


def export_event(tx: Tx, database: str, event_id: str, path: Path) -> str:
    """Write the event with its players, and give its name."""
    event, source = tx.find(Event, event_id), tx.connection()
    rows: dict[Any, Rows] = {
        table: _rows(source, table, table.c.event_id == event.id) for table in event_tables()
    }
    played = {id for side in rows[Side.__table__] for id in side["player_ids"] or ()}
    wanted: dict[Any, set[Any]] = {
        Event.__table__: {event.id},
        Organization.__table__: {event.organization_id},
        Player.__table__: played,
    }
    for table, found in rows.items():
        for key in table.foreign_keys:
            name, other = key.parent.name, key.column.table
            if other in _STAY_BEHIND:
                rows[table] = [row | {name: None} for row in rows[table]]
            elif other not in rows:
                wanted.setdefault(other, set()).update(row[name] for row in found)
    for table, ids in wanted.items():
        rows[table] = list(_by_id(source, table, sorted(ids - {None})))
    rows[Event.__table__][0] |= dict.fromkeys(OF_THIS_SERVER)
    rows[_IDENTITIES] = _rows(source, _IDENTITIES, identities.in_event(event.id))
    own = {kind: [row["id"] for row in rows[kind.__table__]] for kind in _MARKED}
    counts = _marks_of(source, own)
    rows[Mark.__table__] = [{"key": key, "number": number} for key, number in counts.items()]
    with whole_file(path, database) as part, new_snapshot(part) as engine, engine.begin() as target:
        target.exec_driver_sql(f"PRAGMA application_id={EVENT_FILE}")
        for table in TABLES:
            insert_rows(target, table, rows.get(table, ()))
    return event.name


def import_event(tx: Tx, database: str, path: Path, replace: bool, by: Actor) -> Event:
    """With `replace`, this server's copy goes to the backup folder. Its staff keep their jobs."""
    with opened(path, event=True) as file:
        source = file.rows
        events = source.execute(select(Event.id, Event.name, Event.timezone)).all()
        if len(events) != 1:
            raise damaged()
        event_id, name, zone = events[0]
        target, before = tx.connection(), Before.of(tx)
        if here := tx.get(Event, event_id):
            _check_owner(here.organization_id, by)
            if here.mirrored_at:
                raise only_a_copy()
            if not replace:
                raise _already_here(name, target, source, event_id, zone)
            lock_whole_event(tx, event_id)
            tx.execute(delete(Mirror).filter_by(event_id=event_id))
        own_tables = event_tables()
        with replacing(tx, database, event_id) if here else nullcontext():
            for table in TABLES:
                if table in own_tables:
                    insert_rows(target, table, source.execute(table.select()).mappings())
                elif "organization_id" in table.c and table in _shared_tables(own_tables):
                    _merge(target, table, _rows(source, table), by)
        identities.take(target, event_id, identities.of_event(source, event_id))
        loaded = {kind: ids for kind, ids in ids_in(source).items() if kind in _MARKED}
        before.carry(tx, _marks_of(source, loaded), loaded)
    if file.source != tag_of(database):
        start_new_receipt_block(tx, [event_id])
    for batch in batches(list(loaded[Player])):
        refresh_entries_of(tx, tx.scalars(select(Player).where(Player.id.in_(batch), _WAS_CHANGED)).all())
    matches = tx.scalars(select(Match.id).where(Match.event_id == event_id, Match.seq > 0))
    followed = select(Version.topic).where(Version.topic.in_([match_topic(id) for id in matches]))
    tx.touch(EVENTS, play_topic(event_id), *tx.scalars(followed))
    note(tx, event_id, by, Action.imported_event)
    return tx.find(Event, event_id)


def _marks_of(connection: Connection, ids: Mapping[type[Base], Collection[str]]) -> dict[str, int]:
    """Only those of these rows, so that a file cannot speak for another organization's."""
    keys = {key_of(kind, id) for kind in ids for id in ids[kind]} | {key_of(Payment, id) for id in ids[Event]}
    return {key: number for key, number in connection.execute(select(Mark.key, Mark.number)) if key in keys}


def event_tables() -> list[Table]:
    return [table for table in TABLES if "event_id" in table.c and table not in _STAY_BEHIND]


def _shared_tables(own: list[Table]) -> set[Table]:
    """Those of the organization that an event's rows point at: the event itself, and players."""
    return {key.column.table for table in own for key in table.foreign_keys} - {*_STAY_BEHIND}


def _rows(connection: Connection, table: Table, *where: ColumnElement[bool]) -> Rows:
    return [dict(row) for row in connection.execute(table.select().where(*where)).mappings()]


def _by_id(connection: Connection, table: Table, ids: list[str]) -> Iterator[dict[str, Any]]:
    for batch in batches(ids):
        yield from _rows(connection, table, table.c.id.in_(batch))


def _merge(target: Connection, table: Table, rows: Rows, by: Actor) -> None:
    known = {row["id"]: row for row in _by_id(target, table, [row["id"] for row in rows])}
    local = {name: None for name in OF_THIS_SERVER if name in table.c}
    rows = [row | local | {"organization_id": by.organization_id} for row in rows]
    for row in rows:
        if row["id"] in known:
            _check_owner(known[row["id"]]["organization_id"], by)
            changed_here, changed_there = known[row["id"]].get("changed_at"), row.get("changed_at")
            is_older = changed_here and (changed_there is None or changed_there <= changed_here)
            if row != known[row["id"]] and not is_older:
                target.execute(table.update().where(table.c.id == row["id"]).values(row))
    insert_rows(target, table, (row for row in rows if row["id"] not in known))


def _check_owner(organization_id: str, by: Actor) -> None:
    if organization_id != by.organization_id:
        raise NotNow(_("Another organization on this server has that event, or some of its players."), "file")


@contextmanager
def replacing(tx: Tx, database: str, event_id: str) -> Iterator[None]:
    """Empty it, having put it in the backup folder, for the block to fill it again.

    Deleting its rows takes along those that point at them from outside, such as its place in a season. They
    are put back wherever what they point at has come back.
    """
    lock_whole_event(tx, event_id)
    tx.execute(select(Match.id).where(Match.event_id == event_id).with_for_update())
    export_event(tx, database, event_id, backup_path(database, "replaced", tx.now, ".tourney"))
    sql, own = tx.connection(), event_tables()
    goes, outside = {table: table.c.event_id == event_id for table in own}, {}
    for table in TABLES:
        if table not in own and (links := [key for key in table.foreign_keys if key.column.table in goes]):
            goes[table] = or_(
                *(key.parent.in_(select(key.column).where(goes[key.column.table])) for key in links)
            )
            outside[table] = _rows(sql, table, goes[table])
    for table in reversed(own):
        tx.execute(table.delete().where(goes[table]))
    yield
    for table, rows in outside.items():
        for key in table.foreign_keys:
            wanted = sorted({row[key.parent.name] for row in rows} - {None})
            there = {None, *(row["id"] for row in _by_id(sql, key.column.table, wanted))}
            rows = [row for row in rows if row[key.parent.name] in there]
        insert_rows(sql, table, rows)


def _already_here(name: str, here: Connection, file: Connection, event_id: str, zone: str) -> NotNow:
    message = _(
        "%(name)s is already on this server (%(here)s). To put the other copy (%(there)s) in its place, "
        "confirm the replacement.",
        name=name,
        here=summary(here, zone, event_id=event_id),
        there=summary(file, zone, event_id=event_id),
    )
    return NotNow(f"{message} {losses(here, file, event_id=event_id)}".strip(), "replace")
