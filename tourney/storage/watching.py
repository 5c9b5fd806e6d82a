"""Triggers that note each row that changes, in the transaction that changes it.

So nothing is missed: not a bulk insert, a cascade, or another process. They are there only while something
watches, and never in a backup. An upgrade or a restore drops them, which the watcher can see.
"""

import sqlite3
from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, Table

_PREFIX = "watch_"
_IN_SQLITE = f"SELECT name FROM sqlite_master WHERE type = 'trigger' AND name GLOB '{_PREFIX}*'"
_IN_POSTGRES = (
    f"SELECT proname FROM pg_proc WHERE starts_with(proname, '{_PREFIX}') AND pg_function_is_visible(oid)"
)


def is_watching(connection: Connection) -> bool:
    return bool(_names(connection))


def watch(connection: Connection, watchers: Table, tables: Mapping[Table, str | None]) -> None:
    """Each table comes with the column that names its event, or with None if it concerns every watcher."""
    stop_watching(connection)
    is_sqlite = connection.dialect.name == "sqlite"
    for table, owner in tables.items():
        if is_sqlite:
            for change, row in (("INSERT", "NEW"), ("UPDATE", "NEW"), ("DELETE", "OLD")):
                note = _note(watchers, table, owner, row, "hex(randomblob(12))")
                name = f"{_PREFIX}{table.name}_{change.lower()}"
                connection.exec_driver_sql(
                    f'CREATE TRIGGER {name} AFTER {change} ON "{table.name}" BEGIN {note}; END'
                )
        else:
            name, note = _PREFIX + table.name, _note(watchers, table, owner, "it", "gen_random_uuid()")
            connection.exec_driver_sql(
                f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ DECLARE it record; BEGIN "
                f"IF TG_OP = 'DELETE' THEN it := OLD; ELSE it := NEW; END IF; {note}; RETURN NULL; END $$"
            )
            connection.exec_driver_sql(
                f'CREATE TRIGGER {name} AFTER INSERT OR UPDATE OR DELETE ON "{table.name}" '
                f"FOR EACH ROW EXECUTE FUNCTION {name}()"
            )


def _note(watchers: Table, table: Table, owner: str | None, row: str, new_id: str) -> str:
    key = " || ' ' || ".join(f"{row}.{column.name}" for column in table.primary_key)
    return (
        f"INSERT INTO changed_rows (id, watcher, table_name, key) "
        f"SELECT {new_id}, event_id, '{table.name}', {key} FROM {watchers.name}"
        + (f" WHERE event_id = {row}.{owner}" if owner else "")
    )


def stop_watching(connection: Connection) -> None:
    how = "DROP TRIGGER {}" if connection.dialect.name == "sqlite" else "DROP FUNCTION {} CASCADE"
    for name in _names(connection):
        connection.exec_driver_sql(how.format(connection.dialect.identifier_preparer.quote(name)))


def drop_triggers(file: sqlite3.Connection) -> None:
    """From a copy of a database."""
    for (name,) in file.execute(_IN_SQLITE).fetchall():
        file.execute('DROP TRIGGER "{}"'.format(name.replace('"', '""')))


def _names(connection: Connection) -> Iterable[str]:
    query = _IN_SQLITE if connection.dialect.name == "sqlite" else _IN_POSTGRES
    return connection.exec_driver_sql(query).scalars().all()
