"""Counts that only rise. A restore keeps the higher of its own and the file's, so it cannot take them back.

A row is marked when it is revoked, renewed or erased. An event's receipts are numbered by a mark too.
"""

from collections.abc import Iterable, Mapping

from sqlalchemy import text

from tourney.storage.columns import Base, Row
from tourney.storage.transaction import Tx

_ADD = text(
    "INSERT INTO marks (key, number) VALUES (:key, :number) "
    "ON CONFLICT (key) DO UPDATE SET number = marks.number + :number"
)


def key_of(kind: type[Base], id: str) -> str:
    return f"{kind.__tablename__} {id}"


def add(tx: Tx, amounts: Mapping[str, int]) -> None:
    if amounts:
        tx.execute(_ADD, [{"key": key, "number": amounts[key]} for key in sorted(amounts)])


def mark(tx: Tx, kind: type[Base], ids: Iterable[str]) -> None:
    add(tx, {key_of(kind, id): 1 for id in ids})


def revoke(tx: Tx, *rows: Row) -> None:
    """Delete them for good."""
    for row in rows:
        mark(tx, type(row), [row.id])
        tx.delete(row)
