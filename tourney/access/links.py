"""Private links that get printed or sent again, so their codes are stored as they are."""

import hmac
from collections.abc import Sequence
from typing import TypeVar

from sqlalchemy.orm import lazyload

from engine.words import _
from tourney.entries.tables import Entry
from tourney.events.tables import Table
from tourney.storage import marks
from tourney.storage.columns import Linked, new_link_code
from tourney.storage.transaction import Tx, entry_topic
from tourney.text.refusals import NotFound

L = TypeVar("L", bound=Linked)


_KINDS: dict[str, type[Linked]] = {kind.link_prefix: kind for kind in (Table, Entry)}


def link_key(row: Linked) -> str:
    """A key is also a bearer token."""
    return f"{row.link_prefix}-{row.id}-{row.link_code}"


def renew_links(tx: Tx, rows: Sequence[Linked]) -> None:
    """The old ones stop working."""
    for row in rows:
        row.link_code = new_link_code()
        if isinstance(row, Entry):
            tx.touch(entry_topic(row.id))
            if not row.import_id:
                row.source_key = None  # Or sending its form again would fetch the new link.
    marks.add(tx, {marks.key_of(type(row), row.id): 1 for row in rows})


def linked_row(tx: Tx, key: str) -> Linked | None:
    prefix, _dash, rest = key.partition("-")
    if prefix not in _KINDS or not (key.isascii() and key.isprintable()):
        return None
    row = tx.get(_KINDS[prefix], rest.partition("-")[0], options=[lazyload("*")])
    return row if row and hmac.compare_digest(link_key(row), key) else None


def open_link(tx: Tx, kind: type[L], key: str) -> L:
    row = linked_row(tx, key)
    if not isinstance(row, kind):
        raise NotFound(_("This link is no longer valid. Ask the organizer for a new one."))
    return row
