"""Putting a backup in place of everything."""

import shutil
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select, text, update

from engine.words import _
from tourney.access.tables import Organization
from tourney.backups.carrying import Before, ids_in, start_new_receipt_block
from tourney.backups.files import OpenFile, opened
from tourney.backups.losses import losses, summary
from tourney.events.copies import MAY_CHANGE_COPIES
from tourney.events.tables import Event
from tourney.storage.columns import Mark, Version
from tourney.storage.connections import is_file
from tourney.storage.database import Database
from tourney.storage.server_lock import alone_with
from tourney.storage.snapshots import backup_path, insert_rows, keep_snapshot, tag_of
from tourney.storage.transaction import Tx
from tourney.storage.watching import stop_watching
from tourney.tables import TABLES
from tourney.text.refusals import Unavailable


class Restored(NamedTuple):
    kept: Path
    """The backup of what was there."""
    is_blind: bool
    """Nothing here could say what has been revoked or erased since the backup was made."""

    @property
    def warning(self) -> str:
        warning = _(
            "Whatever was revoked or erased after this backup was made is back, since the database that "
            "knew of it cannot be read here."
        )
        return warning if self.is_blind else ""


def comparison(tx: Tx, path: Path) -> str:
    """How far on the backup is, and what restoring it would lose."""
    here = tx.connection()
    zone = tx.scalar(select(Event.timezone).order_by(Event.created_at.desc()).limit(1)) or "UTC"
    with opened(path, event=False) as file:
        message = _(
            "The backup (%(there)s) would replace what is here (%(here)s).",
            there=summary(file.rows, zone),
            here=summary(here, zone),
        )
        return f"{message} {losses(here, file.rows)}".strip()


def restore(tx: Tx, database: str, path: Path) -> Restored:
    """Replace every row in one transaction."""
    with opened(path, event=False) as source:
        return _replace(tx, database, source)


def restore_while_stopped(database: str, path: Path, now: datetime) -> Restored:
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
            return _replace(tx, database, source)._replace(kept=aside)


def _replace(tx: Tx, database: str, source: OpenFile) -> Restored:
    target = tx.connection()
    tables = [table for table in TABLES if table not in (Version.__table__, Mark.__table__)]
    if not is_file(database):
        # Or a result entered after the snapshot below would be in neither database.
        names = ", ".join(target.dialect.identifier_preparer.format_table(table) for table in tables)
        tx.execute(text(f"LOCK TABLE {names} IN EXCLUSIVE MODE"))
    kept = keep_snapshot(database, "restore", tx.now)
    stop_watching(target)
    tx.info[MAY_CHANGE_COPIES] = True
    before, known = Before.of(tx), set(tx.scalars(select(Organization.id)))
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        insert_rows(target, table, source.rows.execute(table.select()).mappings())
    unknown = set(source.rows.scalars(select(Organization.id))) - known
    # Version 1.0 marked nothing, so any access that its backup gives and this database does not was revoked.
    has_no_marks = source.source is None and not unknown
    counts, loaded = dict(source.rows.execute(select(Mark.key, Mark.number)).all()), ids_in(source.rows)
    before.carry(tx, counts, loaded, all_access=has_no_marks)
    tx.execute(update(Organization).where(Organization.id.in_(unknown)).values(may_have_old_keys=True))
    if unknown or source.source not in (None, tag_of(database)):
        start_new_receipt_block(tx, loaded[Event])
    # Versions only ever rise, so that every viewer and cached page sees the change.
    tx.touch(*tx.scalars(select(Version.topic)), *source.rows.scalars(select(Version.topic)))
    return Restored(kept, bool(unknown))


def _is_damage(failure: Unavailable) -> bool:
    return any(sign in failure.message for sign in ("malformed", "not a database"))


def _set_aside(damaged: Path, place: Path) -> Path:
    place.parent.mkdir(0o700, parents=True, exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{damaged}{suffix}").exists():
            shutil.move(f"{damaged}{suffix}", f"{place}{suffix}")
    return place
