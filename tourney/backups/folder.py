"""The backups in the server's own folder, and thinning out the automatic ones."""

import os
import re
from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path

from msgspec import Struct
from sqlalchemy import select

from tourney.access.tables import Organization
from tourney.backups.files import origin_of
from tourney.storage.snapshots import backup_folder, keep_snapshot, tag_of
from tourney.storage.transaction import Tx, not_found

EVERY = timedelta(minutes=5)
_LATEST, _HOURS, _DAYS = 12, 24, 30
_NAME = re.compile(r"(\d{8}-\d{6})-([a-z]+)-(?:(\w{8})_)?\w{4}\.(db|tourney)")


class BackupView(Struct, frozen=True):
    name: str
    at: datetime
    occasion: str
    """`automatic`, or what it was made before: `upgrade`, `restore`, or an event being `replaced`."""
    bytes: int


def kept_backups(database: str, organization_id: str | None = None) -> list[BackupView]:
    """Newest first. In a shared folder, one of version 1.0 is known only by its first organization."""
    backups, tag = [], tag_of(database)
    for path in sorted(backup_folder(database).glob("*"), reverse=True):
        if (named := _NAME.fullmatch(path.name)) and (
            named[3] == tag
            or not os.environ.get("TOURNEY_BACKUPS")
            or (not named[3] and organization_id and is_backup_of(path, database, organization_id))
        ):
            at = datetime.strptime(named[1], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
            backups.append(BackupView(path.name, at, named[2], path.stat().st_size))
    return backups


def first_organization_id(tx: Tx) -> str | None:
    return tx.scalar(select(Organization.id).order_by(Organization.created_at, Organization.id).limit(1))


def is_backup_of(path: Path, database: str, organization_id: str | None) -> bool:
    """A database that is made anew in the same place has another first organization, or none yet."""
    origin = origin_of(path)
    return (
        origin is not None and origin[0] in (None, tag_of(database)) and origin[1] in (None, organization_id)
    )


def kept_file(database: str, organization_id: str | None, name: str) -> Path:
    if name not in (backup.name for backup in kept_backups(database, organization_id)):
        raise not_found()
    return backup_folder(database) / name


def roll(database: str, now: datetime) -> None:
    """Add an automatic backup. Keep the latest few, then the last of each hour, then of each day."""
    made = keep_snapshot(database, "automatic", now)
    automatic = [backup for backup in reversed(kept_backups(database)) if backup.occasion == "automatic"]
    # Those dated ahead were made by a wrong clock, or this one is. Neither lot may push the other out.
    for _is_ahead, lot in groupby(automatic, lambda backup: backup.at > now):
        oldest_first = list(lot)
        hourly = list({f"{backup.at:%Y%m%d%H}": backup for backup in oldest_first}.values())
        daily = list({backup.at.date(): backup for backup in oldest_first}.values())
        for backup in set(oldest_first) - {*oldest_first[-_LATEST:], *hourly[-_HOURS:], *daily[-_DAYS:]}:
            if backup.name != made.name:
                (backup_folder(database) / backup.name).unlink(missing_ok=True)
