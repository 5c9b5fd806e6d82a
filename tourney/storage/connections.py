"""Connecting to SQLite or PostgreSQL, set up so that a commit is durable."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from engine.refusals import Impossible
from engine.words import _

READERS = 4
POSTGRES_WRITERS = 8


def is_file(database: str) -> bool:
    return "://" not in database


def connect(database: str) -> tuple[Engine, Engine]:
    """The engine for writing, and the one for reading a consistent snapshot."""
    if is_file(database):
        path = Path(database).expanduser().absolute()  # Or ":memory:" would keep nothing.
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)  # SQLite gives the files beside it the same mode.
        except OSError as error:
            message = _("Cannot write %(file)s: %(why)s.", file=error.filename, why=error.strerror)
            raise Impossible(message) from error
        # A deferred BEGIN that later writes fails at once if another connection has written meanwhile.
        return _sqlite(path, "BEGIN IMMEDIATE", "cache_size=-32000"), _sqlite(path, "BEGIN")
    writer = _postgres(database)
    return writer, writer.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)


def check_exists(database: str) -> None:
    """For a command that must not make one."""
    if is_file(database):
        path = Path(database).expanduser()
        exists, where = path.is_file() and path.stat().st_size > 0, str(path)
    else:
        engine = _postgres(database)
        exists, where = True, engine.url.render_as_string()
        with suppress(DBAPIError):  # Opening it says why it cannot be reached.
            exists = inspect(engine).has_table("alembic_version")
        engine.dispose()
    if not exists:
        raise Impossible(_("There is no Tourney database at %(where)s. Check --database.", where=where))


def keep_private(*paths: Path) -> None:
    """Close to the computer's other users what is open to all. Access that a group alone was given stays."""
    for path in paths:
        with suppress(OSError):  # It is not there, or is not ours to change.
            if (mode := path.stat().st_mode) & 0o007:
                path.chmod(mode & 0o700)


def _sqlite(path: Path, begin: str, *more: str) -> Engine:
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, connect_args={"timeout": 30}, pool_size=2 * READERS, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None
        # On macOS a plain fsync leaves a commit in the drive's cache: sqlite.org/pragma.html#pragma_fullfsync
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", *more):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _postgres(database: str) -> Engine:
    if not database.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        raise Impossible(_("The database must be a file path, or a URL that starts with postgresql://."))
    try:
        return create_engine(
            make_url(database).set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": 5, "client_encoding": "utf8"},
            pool_size=2 * READERS + POSTGRES_WRITERS,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except (ArgumentError, ValueError) as error:
        raise Impossible(_("Write the database URL as postgresql://user:password@host:5432/name.")) from error
    except ImportError as error:
        raise Impossible(
            _("PostgreSQL needs its driver. Install Tourney with the [postgres] extra.")
        ) from error
