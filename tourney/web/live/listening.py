"""Feeding the hub from this server's commits and, on PostgreSQL, from every other server's."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import Engine

from tourney.storage.database import Database
from tourney.storage.server_lock import SERVING
from tourney.storage.transaction import CHANNEL
from tourney.web.live.hub import Hub

log = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5
_IDLE_ROUNDS_BETWEEN_PINGS = 40


@asynccontextmanager
async def listening(db: Database, hub: Hub) -> AsyncIterator[None]:
    loop = asyncio.get_running_loop()

    def hear(versions: dict[str, int]) -> None:
        loop.call_soon_threadsafe(hub.hear, versions)

    def connected(state: bool) -> None:
        loop.call_soon_threadsafe(setattr, hub, "listening", state)

    db.after_commit.append(hear)
    stop = threading.Event()
    # A thread, because psycopg's async connections do not run on Windows' default event loop.
    listener = threading.Thread(target=_listen, args=(db.engine, hear, connected, stop), daemon=True)
    if not db.is_sqlite:
        hub.listening = False
        listener.start()
    try:
        yield
    finally:
        db.after_commit.remove(hear)
        stop.set()
        if listener.is_alive():
            await asyncio.to_thread(listener.join)


def _listen(
    engine: Engine,
    hear: Callable[[dict[str, int]], None],
    connected: Callable[[bool], None],
    stop: threading.Event,
) -> None:
    import psycopg  # Only installed with the postgres extra.

    _address, given = engine.dialect.create_connect_args(engine.url)
    options: dict[str, Any] = {**given, "autocommit": True, "connect_timeout": 5, "client_encoding": "utf8"}
    has_failed = False
    while not stop.is_set():
        try:
            with psycopg.connect(**options) as connection:
                connection.execute(f"SELECT pg_advisory_lock_shared({SERVING})")
                connection.execute(f"LISTEN {CHANNEL}")
                hear(dict(connection.execute("SELECT topic, number FROM versions").fetchall()))
                connected(True)
                rounds, has_failed = 0, False
                while not stop.is_set():
                    for notice in connection.notifies(timeout=0.1):
                        topic, _, number = notice.payload.rpartition(" ")
                        hear({topic: int(number)})
                    rounds += 1
                    if rounds % _IDLE_ROUNDS_BETWEEN_PINGS == 0:
                        connection.execute("SELECT 1")  # A link that died silently shows only when used.
        except psycopg.Error as error:
            if not has_failed:
                log.error("Changes made on other servers cannot be heard. Trying again. %s", error)
            has_failed = True
            connected(False)
            stop.wait(_RETRY_SECONDS)
