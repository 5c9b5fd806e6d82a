"""The backups in the server's own folder, and thinning out the automatic ones."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from tourney.storage.snapshots import backup_folder, keep_snapshot
from tourney.storage.transaction import not_found

EVERY = timedelta(minutes=5)
_LATEST, _HOURS, _DAYS = 12, 24, 30
_NAME = re.compile(r"(\d{8}-\d{6})-([a-z]+)-\w+\.(db|tourney)")


class BackupView(Struct, frozen=True):
    name: str
    at: datetime
    occasion: str
    """`automatic`, or what it was made before: `upgrade`, `restore`, or an event being `replaced`."""
    bytes: int


def kept_backups(database: str) -> list[BackupView]:
    """Newest first."""
    backups = []
    for path in sorted(backup_folder(database).glob("*"), reverse=True):
        if named := _NAME.fullmatch(path.name):
            at = datetime.strptime(named[1], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
            backups.append(BackupView(path.name, at, named[2], path.stat().st_size))
    return backups


def kept_file(database: str, name: str) -> Path:
    path = backup_folder(database) / name
    if not (_NAME.fullmatch(name) and path.is_file()):
        raise not_found()
    return path


def roll(database: str, now: datetime) -> None:
    """Add an automatic backup. Keep the latest few, then the last of each hour, then of each day."""
    keep_snapshot(database, "automatic", now)
    oldest_first = [backup for backup in reversed(kept_backups(database)) if backup.occasion == "automatic"]
    hourly = list({f"{backup.at:%Y%m%d%H}": backup for backup in oldest_first}.values())
    daily = list({backup.at.date(): backup for backup in oldest_first}.values())
    for backup in set(oldest_first) - {*oldest_first[-_LATEST:], *hourly[-_HOURS:], *daily[-_DAYS:]}:
        (backup_folder(database) / backup.name).unlink(missing_ok=True)
