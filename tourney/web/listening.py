"""Feeding the hub from this server's commits and, on PostgreSQL, from every other server's."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from sqlalchemy import URL

from tourney.storage.database import Database
from tourney.storage.server_lock import SERVING
from tourney.storage.transaction import CHANNEL
from tourney.web.hub import Hub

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
    listener = threading.Thread(target=_listen, args=(db.engine.url, hear, connected, stop), daemon=True)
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
    url: URL, hear: Callable[[dict[str, int]], None], connected: Callable[[bool], None], stop: threading.Event
) -> None:
    import psycopg  # Only installed with the postgres extra.

    address = url.set(drivername="postgresql").render_as_string(hide_password=False)
    while not stop.is_set():
        try:
            with psycopg.connect(address, autocommit=True, connect_timeout=5) as connection:
                connection.execute(f"SELECT pg_advisory_lock_shared({SERVING})")
                connection.execute(f"LISTEN {CHANNEL}")
                hear(dict(connection.execute("SELECT topic, number FROM versions").fetchall()))
                connected(True)
                rounds = 0
                while not stop.is_set():
                    for notice in connection.notifies(timeout=0.1):
                        topic, _, number = notice.payload.rpartition(" ")
                        hear({topic: int(number)})
                    rounds += 1
                    if rounds % _IDLE_ROUNDS_BETWEEN_PINGS == 0:
                        connection.execute("SELECT 1")  # A link that died silently shows only when used.
        except psycopg.Error:
            connected(False)
            stop.wait(_RETRY_SECONDS)
