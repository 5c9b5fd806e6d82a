import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from click.testing import CliRunner
from sqlalchemy import text

from engine.refusals import NotNow
from tests.rigs.service import both_databases
from tourney.cli import main
from tourney.storage.columns import Base
from tourney.storage.connections import connect
from tourney.storage.database import Database


@both_databases
def test_the_migrations_make_the_tables_that_the_models_describe(database):
    with Database(database) as db, db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


@both_databases
def test_a_database_from_a_newer_version_is_refused_untouched(database):
    with Database(database) as db, db.writing() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))

    with pytest.raises(NotNow, match="newer Tourney"):
        Database(database)

    engine, _ = connect(database)
    with engine.connect() as connection:
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == "9999"
    engine.dispose()


@pytest.mark.slow
def test_servers_that_start_together_migrate_once(postgres):
    url = postgres.new_database()
    command = [sys.executable, "-m", "tourney", "token", "--database", url]
    with ThreadPoolExecutor(3) as threads:
        runs = list(threads.map(lambda _: subprocess.run(command, capture_output=True, text=True), range(3)))
    postgres.drop(url)

    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 3


def test_a_database_that_cannot_be_opened_gets_one_clear_line(tmp_path):
    (tmp_path / "notes.txt").write_text("These are not the results. " * 100)
    with closing(sqlite3.connect(tmp_path / "music.db")) as other:
        other.execute("CREATE TABLE songs (title)")
    for database, words in [
        (tmp_path / "music.db", "another program's database"),
        (tmp_path / "notes.txt", "not a database"),
        (tmp_path / "notes.txt" / "inside.db", "notes.txt: "),
        ("mysql://127.0.0.1/carrom", "postgresql://"),
    ]:
        run = CliRunner().invoke(main, ["token", "--database", str(database)])
        assert (run.exit_code, run.stdout, run.stderr.count("\n")) == (1, "", 1)
        assert words in run.stderr
