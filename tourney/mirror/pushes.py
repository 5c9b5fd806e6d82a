"""What passes between the two ends.

A push holds the present values of every row that has changed since the copy's last known state, read at one
moment. The copy takes it only if it is still in that state, so a repeated or late push changes nothing.
"""

import gzip
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct
from sqlalchemy import ColumnElement, Table, tuple_

from engine.refusals import Impossible
from engine.words import _
from tourney.backups.checks import column_types, rows_of
from tourney.backups.event_files import event_tables
from tourney.backups.files import MOST_BYTES
from tourney.competition.matches.tables import Side
from tourney.entries.tables import Player
from tourney.events.tables import OF_THIS_SERVER, Event
from tourney.sol.identities import Identity
from tourney.storage.migrate import head_revision
from tourney.tables import TABLES
from tourney.web.shapes import Id, Line

KEY_HEADER = "x-mirror-key"
EVENTS: Table = Event.metadata.tables[Event.__tablename__]
PLAYERS: Table = Player.metadata.tables[Player.__tablename__]
OWN = event_tables()
MIRRORED = {table.name: table for table in TABLES if table in (EVENTS, PLAYERS, *OWN)}
"""Each comes after those that it points at."""
_NOT_SENT = {"event_id", "organization_id", "rehearsal_id", *OF_THIS_SERVER}
Rows = list[dict[str, Any]]


class Push(Struct, omit_defaults=True):
    """With no `mark` it only says that the venue is there."""

    event: Id
    revision: Id
    origin: Id
    after: Line = ""
    number: Annotated[int, Meta(ge=0, le=2**60)] = 0
    mark: Line = ""
    is_whole: bool = False
    rows: dict[str, Raw] = {}
    deleted: dict[str, list[Line]] = {}
    identities: list[Identity] = []


class Answer(Struct):
    outcome: Literal["applied", "passed_over", "wants_all", "taken_over"]
    number: int
    mark: str


@cache
def sent_columns(table: Table) -> list[str]:
    return [column.name for column in table.c if column.name not in _NOT_SENT]


def key_of(table: Table, row: Any) -> str:
    return " ".join(str(row[column.name]) for column in table.primary_key)


def having_keys(table: Table, keys: Any) -> ColumnElement[bool]:
    first, *others = table.primary_key
    if not others:
        return first.in_(keys)
    parts = [key.rpartition(" ") for key in keys]
    # The first condition is the one that an index can answer.
    return first.in_({id for id, _space, _seq in parts}) & tuple_(first, *others).in_(
        [(id, int(seq)) for id, _space, seq in parts]
    )


def packed(push: Push) -> bytes:
    return gzip.compress(msgspec.json.encode(push), 5)


def unpacked(body: bytes) -> tuple[Push, dict[Table, Rows]]:
    """Rows are decoded only if they are of this version's tables."""
    try:
        push = msgspec.json.decode(zlib.decompressobj(31).decompress(body, MOST_BYTES), type=Push)
        if push.revision != head_revision():
            raise Impossible(_("The two servers run different versions of Tourney. Upgrade the older one."))
        if not push.rows.keys() <= MIRRORED.keys() or not push.deleted.keys() <= {one.name for one in OWN}:
            raise ValueError("It names other tables")
        return push, {
            table: _decoded(table, push.rows[name]) for name, table in MIRRORED.items() if name in push.rows
        }
    except (zlib.error, ValueError) as error:
        raise damaged_push() from error


def _decoded(table: Table, rows: Raw) -> Rows:
    names, types = sent_columns(table), column_types(table)
    return [
        dict(zip(names, row, strict=True))
        for row in msgspec.json.decode(rows, type=rows_of(types[name] for name in names))
    ]


def damaged_push() -> Impossible:
    return Impossible(_("What the venue sent could not be read, so nothing was changed."))


def players_named(rows: Mapping[Table, Sequence[Any]]) -> set[str]:
    named = {id for side in rows.get(MIRRORED[Side.__tablename__], ()) for id in side["player_ids"] or ()}
    for table, own in rows.items():
        for link in table.foreign_keys:
            if link.column.table is PLAYERS:
                named.update(row[link.parent.name] for row in own)
    return named
