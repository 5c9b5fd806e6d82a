"""`tourney serve` as a process of its own, for tests that kill it or starve it."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

from tests.rigs.clients import Api, Visitor
from tests.rigs.postgres import free_port
from tourney.access.actors import first_organization, issue_token
from tourney.storage.database import Database

ROOT = Path(__file__).parents[2]


class Process:
    """`program` takes the options of `serve`. It comes back on the same port after `kill`."""

    def __init__(self, database, program=(sys.executable, "-m", "tourney", "serve"), cwd=ROOT):
        self.database, self.port = database, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*program, "--host", "127.0.0.1", "--port", str(self.port), "--database", database]
        self._cwd = cwd

    def __enter__(self):
        self._output = tempfile.TemporaryFile()
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._output.close()

    @property
    def output(self):
        self._output.seek(0)
        return self._output.read().decode()

    def start(self):
        self.popen = subprocess.Popen(self._command, cwd=self._cwd, stdout=self._output, stderr=self._output)
        visitor, deadline = Visitor(self.url), time.monotonic() + 120
        while True:
            try:
                visitor.open("/ready")
                return visitor.close()
            except httpx.TransportError:
                assert self.popen.poll() is None and time.monotonic() < deadline, self.output
                time.sleep(0.05)

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def owner(self):
        with Database(self.database) as db, db.writing() as tx:
            return Api(self.url, issue_token(tx, first_organization(tx).id, "Test token")[1])
