"""Knowing whether a server is running on a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.storage.connections import connect, is_file

SERVING = 0x73657276696E67  # "serving"
"""The PostgreSQL advisory lock that every running server shares."""


@contextmanager
def alone_with(database: str) -> Iterator[None]:
    """Refuse if a server is using the database, and keep servers off it meanwhile. A crash lets go."""
    in_use = NotNow(_("A Tourney server is running on this database. Stop it first."))
    if is_file(database):
        path = Path(f"{Path(database).expanduser()}-lock")
        lock = FileLock(path, mode=0o600, thread_local=False)
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            lock.acquire(timeout=0)
        except Timeout as error:
            raise in_use from error
        except OSError as error:
            message = _("Cannot write beside %(file)s: %(why)s.", file=database, why=error.strerror)
            raise Impossible(message) from error
        try:
            yield
        finally:
            lock.release()
        return
    engine, _reader = connect(database)
    try:
        with engine.connect() as connection:
            if not connection.exec_driver_sql(f"SELECT pg_try_advisory_lock({SERVING})").scalar():
                raise in_use
            yield
    finally:
        engine.dispose()
