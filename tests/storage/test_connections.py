import pytest
from sqlalchemy import make_url, text

from tests.rigs.files import run
from tests.rigs.service import Service, postgres_only, sqlite_only
from tourney.storage.database import Database
from tourney.text.refusals import Refusal


@sqlite_only
def test_a_commit_asks_a_macs_drive_to_write_it(database):
    """sqlite.org/pragma.html#pragma_fullfsync: it is off unless asked for."""
    with Database(database) as db, db.writing() as tx:
        assert [tx.scalar(text(f"PRAGMA {name}")) for name in ("fullfsync", "synchronous")] == [1, 2]


@postgres_only
def test_a_server_listens_and_holds_its_lock_whatever_its_password(database, tmp_path):
    url = make_url(database).set(password="a b'c@d/").render_as_string(hide_password=False)
    run("backup", tmp_path / "saved.db", database=url)

    with Service(url) as service:
        assert service.site.hub.listening
        assert "server is running" in run("restore", tmp_path / "saved.db", database=url).stderr


@pytest.mark.slow
def test_a_new_postgresql_database_must_be_in_utf_8(postgres):
    with pytest.raises(Refusal, match="UTF"):
        Database(postgres.new_database(encoding="SQL_ASCII"))
