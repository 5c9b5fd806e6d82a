"""Opening a backup or an event file that may be old, damaged, or something else altogether."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from graphlib import CycleError
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError

from engine.refusals import Impossible
from engine.words import _
from tourney.backups.checks import check_rows
from tourney.storage.seal import seal_of
from tourney.storage.snapshots import new_snapshot
from tourney.storage.watching import drop_triggers

MOST_BYTES = 500_000_000
EVENT_FILE = 0x54524E59
"""SQLite's `application_id` in an event file: "TRNY". In a backup it is zero."""
MEDIA_TYPE = "application/vnd.sqlite3"


class OpenFile(NamedTuple):
    rows: Connection
    source: str | None
    """The tag of the database that made it, unless it has no seal."""


@contextmanager
def opened(path: Path, *, event: bool) -> Iterator[OpenFile]:
    """A checked copy of the file, upgraded to today's tables."""
    with scratch_file() as copy:
        try:
            shutil.copyfile(path, copy)
            # A database copied from under a server that died has its latest commits in this file.
            if Path(f"{path}-wal").exists():
                shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        except OSError as error:
            message = _("Cannot read %(file)s: %(why)s.", file=path, why=error.strerror)
            raise Impossible(message, "file") from error
        source = _check(copy, event)
        with ExitStack() as held:
            try:
                rows = held.enter_context(held.enter_context(new_snapshot(copy)).connect())
                check_rows(rows)
            except (
                Impossible,
                DBAPIError,
                msgspec.MsgspecError,
                LookupError,
                TypeError,
                ValueError,
            ) as error:
                raise damaged() from error
            try:
                yield OpenFile(rows, source)
            except (CycleError, IntegrityError) as error:
                raise damaged() from error


def _check(path: Path, event: bool) -> str | None:
    try:
        with closing(sqlite3.connect(path)) as file:
            if (seal := seal_of(file, path)) and not seal.is_whole:
                raise damaged()
            drop_triggers(file)
            kinds = dict(file.execute("SELECT name, type FROM sqlite_master"))
            if not {"alembic_version", "events"} <= kinds.keys():
                raise sqlite3.DatabaseError
            if (
                {*kinds.values()} - {"table", "index"}
                or file.execute("PRAGMA integrity_check").fetchone() != ("ok",)
                or file.execute("PRAGMA foreign_key_check").fetchone()
            ):
                raise damaged()
            is_event = file.execute("PRAGMA application_id").fetchone()[0] == EVENT_FILE
    except (sqlite3.Error, UnicodeError) as error:
        message = _("That is not a whole Tourney backup or event file. Nothing was changed.")
        raise Impossible(message, "file") from error
    if is_event and not event:
        raise Impossible(_("That file holds one event, not a backup. Import it as an event instead."), "file")
    if event and not is_event:
        raise Impossible(_("That file is a backup of a whole server. Restore it instead."), "file")
    return seal.source if seal else None


def origin_of(path: Path) -> tuple[str | None, str | None] | None:
    """The tag and first organization of the database that a backup was made from. None for other files."""
    with suppress(OSError, sqlite3.Error):
        with path.open("rb") as raw:
            is_in_use = raw.read(20)[18:] != bytes(
                [1, 1]
            )  # Only a database that is served has a write-ahead log.
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as file:
            if not is_in_use and file.execute("PRAGMA application_id").fetchone() == (0,):
                seal = seal_of(file, path)
                first = file.execute("SELECT id FROM organizations ORDER BY created_at, id").fetchone()
                return seal.source if seal else None, first[0] if first else None
    return None


def damaged() -> Impossible:
    return Impossible(_("That file is damaged, so nothing was changed. Try another copy."), "file")


@contextmanager
def scratch_file() -> Iterator[Path]:
    with TemporaryDirectory(prefix="tourney-") as folder:
        yield Path(folder, "file.db")
