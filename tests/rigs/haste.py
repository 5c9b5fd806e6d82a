"""Savings on what a server pays once in its life, and the tests would pay hundreds of times.

They hold only inside the test process. A server started as a `Process` is untouched.
"""

import asyncio

import pytest
import uvicorn.server
from sqlalchemy import Engine, event

from tourney.web.serving.workers import Workers


class WarmWorkers(Workers):
    """Starting a process takes longer than most tests, so one of each kind serves them all."""

    _lasting = Workers()

    async def run(self, kind, job, /, *args, **kw):
        # Backups go where the environment says, and each test has its own.
        workers = super() if kind == "backup" else self._lasting
        return await workers.run(kind, job, *args, **kw)


class _ShortSleeps:
    def __getattr__(self, name):
        return getattr(asyncio, name)

    async def sleep(self, seconds):
        await asyncio.sleep(seconds / 10)


@pytest.fixture(scope="session", autouse=True)
def _servers_stop_at_once():
    """uvicorn sleeps twice for a tenth of a second as it stops."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(uvicorn.server, "asyncio", _ShortSleeps())
        yield


@pytest.fixture(scope="session", autouse=True)
def _statements_are_compiled_once():
    """SQLAlchemy keeps them for each engine's own dialect, and every test has new engines."""
    dialects, compiled = {}, {}

    @event.listens_for(Engine, "engine_connect")
    def share(connection):
        connection.dialect = dialects.setdefault(connection.dialect.name, connection.dialect)
        connection.execution_options(compiled_cache=compiled)
