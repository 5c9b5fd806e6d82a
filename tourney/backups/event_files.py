"""One event in a file, to carry between a hosted server and the venue's laptop."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, func, select

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.access.tables import Account, HistoryLine, Invitation, Organization, Staff
from tourney.backups.files import EVENT_FILE, damaged, opened
from tourney.competition.matches.tables import Match, Side
from tourney.entries.tables import Player
from tourney.events.service import lock_whole_event
from tourney.events.tables import Event
from tourney.storage.columns import Version
from tourney.storage.snapshots import backup_path, insert_rows, new_snapshot, whole_file
from tourney.storage.transaction import EVENTS, Tx, batches, match_topic, play_topic
from tourney.tables import TABLES
from tourney.web.actor import Actor
from tourney.web.templates import day_and_time

# Accounts never leave their server, and neither does what gives access to one.
_STAY_BEHIND = (Account.__table__, Staff.__table__, Invitation.__table__)

Rows = list[dict[str, Any]]


def export_event(tx: Tx, event_id: str, path: Path) -> str:
    """Write the event with its players, and give its name."""
    event, source = tx.find(Event, event_id), tx.connection()
    rows: dict[Any, Rows] = {
        table: _rows(source, table, table.c.event_id == event.id) for table in _event_tables()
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
    with whole_file(path) as part, new_snapshot(part) as engine, engine.begin() as target:
        target.exec_driver_sql(f"PRAGMA application_id={EVENT_FILE}")
        for table in TABLES:
            insert_rows(target, table, rows.get(table, ()))
    return event.name


def import_event(tx: Tx, database: str, path: Path, replace: bool, by: Actor) -> Event:
    """With `replace`, this server's copy goes to the backup folder. Its staff keep their jobs."""
    with opened(path, event=True) as source:
        events = source.execute(select(Event.id, Event.name, Event.timezone)).all()
        if len(events) != 1:
            raise damaged()
        event_id, name, zone = events[0]
        target = tx.connection()
        if here := tx.get(Event, event_id):
            _check_owner(here.organization_id, by)
            if not replace:
                raise _already_here(name, _summary(target, event_id, zone), _summary(source, event_id, zone))
            _clear(tx, database, event_id)
        own_tables = _event_tables()
        for table in TABLES:
            if table in own_tables:
                insert_rows(target, table, source.execute(table.select()).mappings())
            elif "organization_id" in table.c and table in _shared_tables(own_tables):
                _merge(target, table, _rows(source, table), by)
    tx.expunge_all()
    matches = tx.scalars(select(Match.id).where(Match.event_id == event_id, Match.seq > 0))
    followed = select(Version.topic).where(Version.topic.in_([match_topic(id) for id in matches]))
    tx.touch(EVENTS, play_topic(event_id), *tx.scalars(followed))
    note(tx, event_id, by, Action.imported_event)
    return tx.find(Event, event_id)


def _event_tables() -> list[Table]:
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
    rows = [row | {"organization_id": by.organization_id} for row in rows]
    for row in rows:
        if row["id"] in known:
            _check_owner(known[row["id"]]["organization_id"], by)
            if row != known[row["id"]]:
                target.execute(table.update().where(table.c.id == row["id"]).values(row))
    insert_rows(target, table, (row for row in rows if row["id"] not in known))


def _check_owner(organization_id: str, by: Actor) -> None:
    if organization_id != by.organization_id:
        raise NotNow(_("Another organization on this server has that event, or some of its players."), "file")


def _clear(tx: Tx, database: str, event_id: str) -> None:
    lock_whole_event(tx, event_id)
    tx.execute(select(Match.id).where(Match.event_id == event_id).with_for_update())
    export_event(tx, event_id, backup_path(database, "replaced", tx.now, ".tourney"))
    for table in reversed(_event_tables()):
        tx.execute(table.delete().where(table.c.event_id == event_id))


def _summary(connection: Connection, event_id: str, zone: str) -> str:
    results = connection.scalar(
        select(func.count()).where(Match.event_id == event_id, Match.status == "finished")
    )
    last: datetime | None = connection.scalar(
        select(func.max(HistoryLine.at)).where(HistoryLine.event_id == event_id)
    )
    when = day_and_time(last, zone) if last else "–"
    return _("results: %(results)s, last changed %(when)s", results=results, when=when)


def _already_here(name: str, here: str, there: str) -> NotNow:
    message = _(
        "%(name)s is already on this server (%(here)s). To put the file's copy (%(there)s) in its place, "
        "choose the file again and confirm the replacement.",
        name=name,
        here=here,
        there=there,
    )
    return NotNow(message, "replace")
