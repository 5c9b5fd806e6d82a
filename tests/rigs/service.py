"""The real server on loopback, over a fresh database, with a clock that a test can move."""

import shutil
import threading
import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.rigs.clients import Api, Visitor
from tests.rigs.haste import WarmWorkers
from tourney.access.actors import first_organization, issue_token
from tourney.app import make_server
from tourney.settings import Settings
from tourney.storage.database import Database
from tourney.web.serving.server import listen


class Clock:
    """Runs at the real pace, from wherever it is put, unless it is stopped."""

    def __init__(self):
        self._ahead = timedelta()
        self._stopped = None

    def __call__(self):
        return (self._stopped or datetime.now(UTC)) + self._ahead

    def stop_at(self, moment):
        """From here only `advance` moves it, so that a test can name exact times."""
        self._stopped, self._ahead = moment, timedelta()

    def advance(self, **duration):
        self._ahead += timedelta(**duration)

    def set(self, moment):
        self._ahead = moment - datetime.now(UTC)


class Service:
    """A running server. `db` is its own database handle, so what a test writes there reaches viewers."""

    def __init__(self, database, clock=None, **settings):
        self.database = database
        self.clock = clock or Clock()
        self.port = 0
        self._settings = settings
        self._clients = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self.stop()

    def start(self):
        """After `stop`, it comes back on the same port."""
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._server = make_server(
            Settings(database=self.database, port=self.port, clock=self.clock, **self._settings)
        )
        self.site = self._server.site
        self.db = self.site.db
        object.__setattr__(self.site, "workers", WarmWorkers())
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        while not (self._server.started and self.site.hub.listening):
            assert self._thread.is_alive(), "the server did not start"
            time.sleep(0.005)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def api(self, token=None):
        return self._keep(Api(self.url, token))

    def owner(self):
        """The API, with a new token of the first organization."""
        with self.db.writing() as tx:
            return self.api(issue_token(tx, first_organization(tx).id, "Test token")[1])

    def visitor(self):
        return self._keep(Visitor(self.url))

    def _keep(self, client):
        self._clients.append(client)
        return client


@pytest.fixture(scope="session")
def empty_sqlite(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "empty.db"
    Database(str(path)).close()
    return path


@pytest.fixture(scope="session")
def empty_postgres(postgres):
    url = postgres.new_database()
    Database(url).close()
    return url


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database(request, tmp_path, monkeypatch):
    """A migrated, empty database of each kind in turn. Unless marked as below, PostgreSQL is `slow`."""
    monkeypatch.setenv("TOURNEY_BACKUPS", str(tmp_path / "backups"))
    if request.param == "sqlite":
        yield str(shutil.copy(request.getfixturevalue("empty_sqlite"), tmp_path / "tourney.db"))
    else:
        postgres = request.getfixturevalue("postgres")
        url = postgres.new_database(request.getfixturevalue("empty_postgres"))
        yield url
        postgres.drop(url)


sqlite_only = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
postgres_only = pytest.mark.parametrize("database", ["postgresql"], indirect=True)
both_databases = pytest.mark.parametrize("database", ["sqlite", "postgresql"], indirect=True)
"""For what differs between them: locks, races, migrations, copying and the limits of a column."""


@pytest.fixture
def service(database):
    with Service(database) as running:
        yield running


@pytest.fixture
def api(service):
    return service.owner()
