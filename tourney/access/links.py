"""Private links that get printed or sent again, so they are derived rather than stored."""

import base64
import hmac
from typing import TypeVar

from sqlalchemy import bindparam, select

from engine.words import _
from tourney.entries.tables import Entry
from tourney.events.tables import Event, Table
from tourney.storage.columns import Linked
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotFound

L = TypeVar("L", bound=Linked)

_WITH_SECRET = {
    kind.link_prefix: select(kind, Event.secret)
    .join(Event, Event.id == kind.event_id)
    .where(kind.id == bindparam("id"))
    for kind in (Table, Entry)
}


def link_key(row: Linked, secret: str) -> str:
    """The secret is the event's, so that printed links survive moving it. A key is also a bearer token."""
    signature = hmac.digest(
        secret.encode(), f"{row.link_prefix} {row.id} {row.link_counter}".encode(), "sha256"
    )
    return f"{row.link_prefix}-{row.id}-{base64.b32encode(signature[:10]).decode().lower()}"


def linked_row(tx: Tx, key: str) -> Linked | None:
    prefix, _dash, rest = key.partition("-")
    if prefix in _WITH_SECRET and key.isascii() and key.isprintable():
        for row, secret in tx.execute(_WITH_SECRET[prefix], {"id": rest.partition("-")[0]}):
            if hmac.compare_digest(link_key(row, secret), key):
                return row
    return None


def open_link(tx: Tx, kind: type[L], key: str) -> L:
    row = linked_row(tx, key)
    if not isinstance(row, kind):
        raise NotFound(_("This link is no longer valid. Ask the organizer for a new one."))
    return row
