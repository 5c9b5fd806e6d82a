"""Inserting rows by the thousand. SQLAlchemy takes longer to convert each row than to store it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, ColumnDefault

from tourney.storage.columns import Base
from tourney.storage.transaction import Tx


@dataclass(slots=True)
class _Context:
    """What a column's default may ask of SQLAlchemy."""

    row: Mapping[str, Any]

    def get_current_parameters(self) -> Mapping[str, Any]:
        return self.row


def insert_rows(tx: Tx, kind: type[Base], rows: Sequence[Mapping[str, Any]], **shared: object) -> None:
    """Every row has the same keys, and also gets the `shared` values."""
    if not rows:
        return
    table, connection = Base.metadata.tables[kind.__tablename__], tx.connection()
    dialect, columns = connection.dialect, {}
    for column in table.columns:
        if values := _values(column, rows, shared):
            convert = column.type.dialect_impl(dialect).bind_processor(dialect)
            columns[dialect.identifier_preparer.quote(column.name)] = (
                _converted(values, convert) if convert else values
            )
    gaps = ", ".join(["?" if dialect.paramstyle == "qmark" else "%s"] * len(columns))
    connection.exec_driver_sql(
        f"INSERT INTO {table.name} ({', '.join(columns)}) VALUES ({gaps})",
        list(zip(*columns.values(), strict=True)),
    )


def _values(
    column: Column[Any], rows: Sequence[Mapping[str, Any]], shared: Mapping[str, object]
) -> list[Any]:
    key, default = column.key, column.default
    if key in shared:
        return [shared[key]] * len(rows)
    if key in rows[0]:
        return [row[key] for row in rows]
    if not isinstance(default, ColumnDefault):
        return []
    return [default.arg(_Context(row)) for row in rows] if default.is_callable else [default.arg] * len(rows)


def _converted(values: list[Any], convert: Callable[[Any], Any]) -> list[Any]:
    """An object that many rows share is converted once."""
    done = {key: convert(value) for key, value in dict(zip(map(id, values), values, strict=True)).items()}
    return [done[key] for key in map(id, values)]
