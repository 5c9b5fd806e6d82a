"""Bringing a database up to this version's tables."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, inspect, text

from engine.refusals import NotNow
from engine.words import _
from tourney.settings import shipped
from tourney.storage.watching import stop_watching

_MIGRATION_LOCK = 0x746F75726E6579  # "tourney"


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(shipped("alembic")).replace("%", "%%"))
    return config


@cache
def _scripts(folder: Path) -> ScriptDirectory:
    return ScriptDirectory(folder)


def head_revision() -> str:
    return _scripts(shipped("alembic")).get_current_head() or ""


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def migrate(engine: Engine, before_change: Callable[[], object], to: str = "head") -> None:
    """Servers that start together take turns, and a migration that fails changes nothing.

    `before_change` is called, with other writers held off, if there are tables to upgrade.
    """

    def upgrade(connection: Connection) -> bool:
        return _upgrade(connection, before_change, to)

    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            _migrate_sqlite(connection, upgrade)
        else:
            with connection.begin():
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
                upgrade(connection)


def _migrate_sqlite(connection: Connection, upgrade: Callable[[Connection], bool]) -> None:
    # Altering a SQLite table copies and drops it, which with foreign keys on would delete its child rows.
    driver = connection.connection.cursor()
    driver.execute("PRAGMA foreign_keys=OFF")
    try:
        with connection.begin():
            if upgrade(connection) and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise NotNow(
                    _("Upgrading this database would break links between its rows. It is unchanged.")
                )
            connection.exec_driver_sql(
                "DROP TABLE IF EXISTS seal"
            )  # A backup that is opened stops being one.
    finally:
        driver.execute("PRAGMA foreign_keys=ON")


def _upgrade(connection: Connection, before_change: Callable[[], object], to: str) -> bool:
    scripts, current = _scripts(shipped("alembic")), revision_of(connection)
    if current == head_revision():
        return False
    if current is not None and current not in {script.revision for script in scripts.walk_revisions()}:
        raise NotNow(
            _("This database was made by a newer Tourney. Upgrade Tourney to open it; it is unchanged.")
        )
    if current is not None:
        before_change()
    elif connection.dialect.name == "sqlite" and inspect(connection).get_table_names():
        raise NotNow(_("That file is another program's database. Name another file."))
    elif connection.dialect.name != "sqlite" and connection.scalar(text("SHOW server_encoding")) != "UTF8":
        raise NotNow(_("This database cannot hold every name. Create one with ENCODING 'UTF8'."))
    stop_watching(connection)
    command.upgrade(alembic_config(connection), to)
    return True
