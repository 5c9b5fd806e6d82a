"""Putting a backup in place of everything."""

import shutil
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, select, text

from tourney.backups.files import opened
from tourney.storage.columns import Version
from tourney.storage.connections import is_file
from tourney.storage.database import Database
from tourney.storage.server_lock import alone_with
from tourney.storage.snapshots import backup_path, insert_rows, keep_snapshot
from tourney.storage.transaction import Tx
from tourney.tables import TABLES
from tourney.text.refusals import Unavailable


def restore(tx: Tx, database: str, path: Path) -> Path:
    """Replace every row in one transaction. Gives the backup of what was there."""
    with opened(path, event=False) as source:
        return _replace(tx, database, source)


def restore_while_stopped(database: str, path: Path, now: datetime) -> Path:
    """Like `restore`, and it also replaces a SQLite file that is too damaged to open."""
    if not is_file(database):
        Database(database).close()  # Says what is wrong if it cannot be reached.
    with alone_with(database), opened(path, event=False) as source:
        try:
            with Database(database) as db, db.writing() as tx:
                return _replace(tx, database, source)
        except Unavailable as failure:
            if not (is_file(database) and _is_damage(failure)):
                raise
        aside = _set_aside(Path(database).expanduser(), backup_path(database, "damaged", now, ".damaged"))
        with Database(database) as db, db.writing() as tx:
            _replace(tx, database, source)
        return aside


def _replace(tx: Tx, database: str, source: Connection) -> Path:
    target = tx.connection()
    tables = [table for table in TABLES if table is not Version.__table__]
    if not is_file(database):
        # Or a result entered after the snapshot below would be in neither database.
        names = ", ".join(target.dialect.identifier_preparer.format_table(table) for table in tables)
        tx.execute(text(f"LOCK TABLE {names} IN EXCLUSIVE MODE"))
    kept = keep_snapshot(database, "restore", tx.now)
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        insert_rows(target, table, source.execute(table.select()).mappings())
    # Versions only ever rise, so that every viewer and cached page sees the change.
    tx.touch(*tx.scalars(select(Version.topic)), *source.scalars(select(Version.topic)))
    return kept


def _is_damage(failure: Unavailable) -> bool:
    return any(sign in failure.message for sign in ("malformed", "not a database"))


def _set_aside(damaged: Path, place: Path) -> Path:
    place.parent.mkdir(parents=True, exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{damaged}{suffix}").exists():
            shutil.move(f"{damaged}{suffix}", f"{place}{suffix}")
    return place
