"""What one running server holds."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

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


Chore = Callable[[Site], Coroutine[Any, Any, None]]
"""Work that goes on for as long as the server runs. A feature lists its own as `CHORES` in `chores.py`."""


def site_of(connection: Connection) -> Site:
    site: Site = connection.scope["site"]  # type: ignore[typeddict-item]
    return site
