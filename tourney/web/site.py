"""What one running server holds."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Self

from litestar.connection import ASGIConnection

from tourney.db import Database
from tourney.live.cache import Cache
from tourney.live.hub import Hub
from tourney.settings import Settings
from tourney.workers import Workers

Connection = ASGIConnection[Any, Any, Any, Any]


@dataclass(frozen=True)
class Site:
    settings: Settings
    db: Database
    hub: Hub
    cache: Cache
    workers: Workers

    @classmethod
    def open(cls, settings: Settings) -> Self:
        hub = Hub()
        return cls(settings, Database(settings.database, settings.clock), hub, Cache(hub), Workers())

    def close(self) -> None:
        self.workers.close()
        self.db.close()


Chore = Callable[[Site], Coroutine[Any, Any, None]]
"""Work that goes on for as long as the server runs. A feature lists its own as `CHORES` in `chores.py`."""


def site_of(connection: Connection) -> Site:
    site: Site = connection.scope["site"]  # type: ignore[typeddict-item]
    return site
