"""Private links that get printed or sent again, so they are derived rather than stored."""

import base64
import hmac
from functools import cache
from typing import ClassVar, TypeVar

from sqlalchemy import Select, bindparam, select
from sqlalchemy.orm import Mapped, mapped_column

from engine.words import _
from tourney.columns import Base, InEvent
from tourney.refusals import NotFound
from tourney.transaction import Tx


class Linked(InEvent):
    """A row with a private link. Raising `link_counter` revokes the link and makes the next one."""

    __abstract__ = True
    link_prefix: ClassVar[str]

    link_counter: Mapped[int] = mapped_column(default=0)

    def holder_name(self) -> str:
        """What the history calls whoever uses this link."""
        raise NotImplementedError


L = TypeVar("L", bound=Linked)


def link_key(row: Linked, secret: str) -> str:
    """The secret is the event's, so that printed links survive moving it. A key is also a bearer token."""
    signature = hmac.digest(
        secret.encode(), f"{row.link_prefix} {row.id} {row.link_counter}".encode(), "sha256"
    )
    return f"{row.link_prefix}-{row.id}-{base64.b32encode(signature[:10]).decode().lower()}"


def linked_row(tx: Tx, key: str) -> Linked | None:
    prefix, _dash, rest = key.partition("-")
    for kind in Linked.__subclasses__():
        if kind.link_prefix == prefix and key.isascii() and key.isprintable():
            for row, secret in tx.execute(_with_secret(kind), {"id": rest.partition("-")[0]}):
                if hmac.compare_digest(link_key(row, secret), key):
                    return row
    return None


@cache
def _with_secret(kind: type[Linked]) -> Select[Linked, str]:
    """Built once, since every stroke asks."""
    events = Base.metadata.tables["events"]
    query = select(kind, events.c.secret).join(events, events.c.id == kind.event_id)
    return query.where(kind.id == bindparam("id"))


def open_link(tx: Tx, kind: type[L], key: str) -> L:
    row = linked_row(tx, key)
    if not isinstance(row, kind):
        raise NotFound(_("This link is no longer valid. Ask the organizer for a new one."))
    return row
