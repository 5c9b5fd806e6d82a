"""The checksum in a backup or an event file, which covers every byte but its own."""

import hashlib
import mmap
import os
import secrets
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tourney.storage.watching import drop_triggers


class Seal(NamedTuple):
    source: str
    """The tag of the database that it was made from."""
    is_whole: bool


def seal(path: Path, source: str) -> None:
    """Finish a SQLite file, and see it onto the disk."""
    stand_in = secrets.token_hex(32)
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute("PRAGMA journal_mode=DELETE")
        drop_triggers(file)
        file.execute("DROP TABLE IF EXISTS seal")
        file.execute("CREATE TABLE seal (source TEXT, checksum TEXT)")
        file.execute("INSERT INTO seal VALUES (?, ?)", (source, stand_in))
    place, checksum = _checksum(path, stand_in)
    with path.open("rb+", buffering=0) as raw:
        raw.seek(place)
        raw.write(checksum.encode())
        os.fsync(raw.fileno())
        if sys.platform == "darwin":
            import fcntl

            fcntl.fcntl(raw, fcntl.F_FULLFSYNC)


def seal_of(file: sqlite3.Connection, path: Path) -> Seal | None:
    """None for a file of version 1.0, or a plain copy of a database."""
    if not file.execute("SELECT 1 FROM sqlite_master WHERE name = 'seal'").fetchone():
        return None
    source, checksum = file.execute("SELECT source, checksum FROM seal").fetchone() or ("", "")
    return Seal(source, _checksum(path, str(checksum))[1] == checksum)


def _checksum(path: Path, field: str) -> tuple[int, str]:
    """Where that text is in the file, and the SHA-256 of all around it."""
    with path.open("rb") as raw, mmap.mmap(raw.fileno(), 0, access=mmap.ACCESS_READ) as whole:
        place = whole.rfind(field.encode())
        with memoryview(whole) as view:
            digest = hashlib.sha256(view[:place])
            digest.update(view[place + len(field) :])
    return place, digest.hexdigest()
