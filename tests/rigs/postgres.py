"""A real, throw-away PostgreSQL cluster on loopback. Each test process starts its own."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.rigs.needs import missing

# Nothing here has to survive a power cut, and the tests are much quicker for it.
SETTINGS = """
listen_addresses = '127.0.0.1'
port = {port}
unix_socket_directories = ''
fsync = off
full_page_writes = off
max_connections = 200
"""


def find_binaries():
    """The folder of the server's programs: on PATH, or Debian's newest. None if there is none."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb") if os.name == "posix" else ()
    newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
    return newest.parent if newest else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Cluster:
    """Use it in a `with` block, which starts it and then removes every trace."""

    def __init__(self, binaries):
        self._binaries = binaries
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.port = free_port()

    def __enter__(self):
        # Not under pytest's own folder, which `nobody` cannot enter.
        self._folder = Path(tempfile.mkdtemp(prefix="tourney-postgres-"))
        self._data = self._folder / "data"
        self._log = self._folder / "log"
        try:
            if self._user:
                shutil.chown(self._folder, self._user)
            self._run("initdb", "-U", "tourney", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
            with (self._data / "postgresql.conf").open("a") as settings:
                settings.write(SETTINGS.format(port=self.port))
            self.start()
        except BaseException:
            shutil.rmtree(self._folder)
            raise
        return self

    def __exit__(self, *_):
        if (self._data / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--mode=immediate")
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait")

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=fast")

    def restart(self):
        """Cut every connection, and come back on the same port."""
        self.stop()
        self.start()

    def new_database(self, template=None, encoding="UTF8"):
        """The URL of a new database: empty, or a copy of the idle one at the URL `template`."""
        name = f"test_{next(self._numbers)}"
        source = _name(template) if template else "template0"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {source} ENCODING '{encoding}'")
        return self._url(name)

    def drop(self, url):
        self._execute(f"DROP DATABASE IF EXISTS {_name(url)} WITH (FORCE)")

    def _url(self, name):
        return f"postgresql://tourney@127.0.0.1:{self.port}/{name}"

    def _execute(self, statement):
        import psycopg

        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        # The server inherits this output, so a pipe would never close.
        with self._log.open("ab") as log:
            done = subprocess.run(
                [self._binaries / program, *arguments, "-D", self._data],
                user=self._user,
                cwd=self._folder,
                stdout=log,
                stderr=log,
                check=False,
            )
        if done.returncode:
            raise RuntimeError(f"{program} failed:\n{self._log.read_text(errors='replace')[-2000:]}")


def _name(url):
    return url.rpartition("/")[2]


@pytest.fixture(scope="session")
def postgres():
    binaries = find_binaries()
    if binaries is None:
        missing("PostgreSQL is not installed (Debian: postgresql).")
    with Cluster(binaries) as cluster:
        yield cluster
