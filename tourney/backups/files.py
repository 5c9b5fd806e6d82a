"""Opening a backup or an event file that may be old, damaged, or something else altogether."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from graphlib import CycleError
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from engine.refusals import Impossible
from engine.words import _
from tourney.storage.snapshots import new_snapshot

MOST_BYTES = 500_000_000
EVENT_FILE = 0x54524E59
"""SQLite's `application_id` in an event file: "TRNY". In a backup it is zero."""
MEDIA_TYPE = "application/vnd.sqlite3"


@contextmanager
def opened(path: Path, *, event: bool) -> Iterator[Connection]:
    """A checked copy of the file, upgraded to today's tables."""
    with TemporaryDirectory(prefix="tourney-") as folder:
        copy = Path(folder, "copy.db")
        try:
            shutil.copyfile(path, copy)
            # A database copied from under a server that died has its latest commits in this file.
            if Path(f"{path}-wal").exists():
                shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        except OSError as error:
            raise Impossible(
                _("Cannot read %(file)s: %(why)s.", file=path, why=error.strerror), "file"
            ) from error
        _check(copy, event)
        with new_snapshot(copy) as engine, engine.connect() as connection:
            try:
                yield connection
            except (msgspec.MsgspecError, CycleError, IntegrityError, ValueError) as error:
                raise damaged() from error


def _check(path: Path, event: bool) -> None:
    try:
        with closing(sqlite3.connect(path)) as file:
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
    except sqlite3.Error as error:
        message = _("That is not a whole Tourney backup or event file. Nothing was changed.")
        raise Impossible(message, "file") from error
    if is_event and not event:
        raise Impossible(_("That file holds one event, not a backup. Import it as an event instead."), "file")
    if event and not is_event:
        raise Impossible(_("That file is a backup of a whole server. Restore it instead."), "file")


def damaged() -> Impossible:
    return Impossible(_("That file is damaged, so nothing was changed. Try another copy."), "file")


@contextmanager
def scratch_file() -> Iterator[Path]:
    with TemporaryDirectory(prefix="tourney-") as folder:
        yield Path(folder, "file.db")
