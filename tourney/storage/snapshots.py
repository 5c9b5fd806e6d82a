"""A snapshot is a whole database in one SQLite file, so the same migrations keep old ones readable."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from graphlib import TopologicalSorter
from itertools import islice
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, MetaData, Table, make_url
from sqlalchemy.exc import OperationalError

from engine.words import _
from tourney.settings import data_folder
from tourney.storage.columns import new_id
from tourney.storage.connections import connect, is_file
from tourney.storage.migrate import migrate, revision_of
from tourney.storage.seal import seal
from tourney.text.refusals import Unavailable

_ROWS_AT_ONCE = 2000


def backup_folder(database: str) -> Path:
    if folder := os.environ.get("TOURNEY_BACKUPS"):
        return Path(folder).expanduser()
    if is_file(database):
        return Path(f"{Path(database).expanduser()}-backups")
    url = make_url(database)
    return data_folder() / "backups" / f"{Path(url.host or 'local').name}-{url.port or 5432}-{url.database}"


def tag_of(database: str) -> str:
    """Tells a database's backups from those of another in the same folder."""
    if is_file(database):
        place = str(Path(database).expanduser().resolve())
    else:
        url = make_url(database)
        place = f"{url.host or url.query.get('host')} {url.port or 5432} {url.database}"
    return hashlib.sha256(os.fsencode(place)).hexdigest()[:8]


def backup_path(database: str, occasion: str, now: datetime, suffix: str = ".db") -> Path:
    return (
        backup_folder(database) / f"{now:%Y%m%d-%H%M%S}-{occasion}-{tag_of(database)}_{new_id()[:4]}{suffix}"
    )


def keep_snapshot(database: str, occasion: str, now: datetime) -> Path:
    path = backup_path(database, occasion, now)
    write_snapshot(database, path)
    return path


def write_snapshot(database: str, path: Path) -> None:
    """Safe while the database is in use. The file appears whole or not at all."""
    writer, reader = connect(database)
    try:
        with whole_file(path, database) as part, reader.connect() as source:
            if is_file(database):
                source.connection.cursor().execute("VACUUM INTO ?", (str(part),))
            else:
                with new_snapshot(part, revision_of(source) or "head") as engine, engine.begin() as target:
                    _copy_whatever_is_there(source, target)
    finally:
        reader.dispose()
        writer.dispose()


@contextmanager
def whole_file(path: Path, database: str) -> Iterator[Path]:
    """Give a place to write a SQLite file, and move it to `path` once it is sealed and on disk."""
    part = path.with_name(f".{new_id()}.part")
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        part.touch(0o600)
        yield part
        seal(part, tag_of(database))
        part.replace(path)
    except (OSError, sqlite3.Error, OperationalError) as error:
        why = getattr(error, "strerror", None) or str(getattr(error, "orig", error)).partition("\n")[0]
        raise Unavailable(_("Cannot write %(file)s: %(why)s.", file=path, why=why)) from error
    finally:
        for leftover in path.parent.glob(f"{part.name}*"):
            leftover.unlink()


@contextmanager
def new_snapshot(path: Path, revision: str = "head") -> Iterator[Engine]:
    """A SQLite file with its tables at `revision`."""
    engine, _reader = connect(str(path))
    try:
        migrate(engine, lambda: None, revision)
        yield engine
    finally:
        engine.dispose()


def insert_rows(target: Connection, table: Table, rows: Iterable[Mapping[Any, Any]]) -> None:
    plain = (dict(row) for row in rows)
    if parents := [key.parent.name for key in table.foreign_keys if key.column.table is table]:
        by_id = {row["id"]: row for row in plain}
        order = TopologicalSorter({id: {row[name] for name in parents} - {id} for id, row in by_id.items()})
        plain = (by_id[id] for id in order.static_order() if id in by_id)
    while batch := list(islice(plain, _ROWS_AT_ONCE)):
        target.execute(table.insert(), batch)


def _copy_whatever_is_there(source: Connection, target: Connection) -> None:
    """By reflection, since before an upgrade the tables are not yet the ones that the models describe."""
    tables = MetaData()
    tables.reflect(target)
    for table in tables.sorted_tables:
        if table.name != "alembic_version":
            rows = source.execute(table.select(), execution_options={"yield_per": _ROWS_AT_ONCE})
            insert_rows(target, table, rows.mappings())
