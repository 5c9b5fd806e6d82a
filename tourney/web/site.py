"""What one running server holds."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, Self

from litestar.connection import ASGIConnection

from tourney.settings import Settings
from tourney.storage.database import Database
from tourney.web.live.cache import Cache
from tourney.web.live.hub import Hub
from tourney.web.serving.workers import Workers

Connection = ASGIConnection[Any, Any, Any, Any]


@dataclass(frozen=True)
class Site:
    settings: Settings
    db: Database
    hub: Hub
    cache: Cache
    workers: Workers
    downloads: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(3))
    """Large ones take turns. All at once, they would leave little of the Wi-Fi to the pads in play."""

    @classmethod
    def open(cls, settings: Settings) -> Self:
        hub = Hub()
        return cls(settings, Database(settings.database, settings.clock), hub, Cache(hub), Workers())

    def close(self) -> None:
        self.workers.close()
        self.db.close()


BackgroundJob = Callable[[Site], Coroutine[Any, Any, None]]
"""Work that goes on for as long as the server runs."""


def site_of(connection: Connection) -> Site:
    site: Site = connection.scope["site"]  # type: ignore[typeddict-item]
    return site
