"""Public answers, made once for each version of what they show."""

import asyncio
import gzip
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from cachetools import LRUCache

from tourney.web.hub import Hub

# Expected start times move with the clock even when nothing is entered.
LIFETIME = timedelta(seconds=30)
MOST_BYTES = 48_000_000
_BYTES_OF_BOOKKEEPING = 1000


@dataclass(frozen=True, slots=True)
class Rendered:
    body: bytes
    zipped: bytes
    etag: str
    versions: dict[str, int]
    made_at: datetime

    @classmethod
    def of(cls, body: bytes, versions: dict[str, int], now: datetime) -> Self:
        etag = f'W/"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'
        return cls(body, gzip.compress(body, 5), etag, versions, now)


class Cache:
    """Use it only from the event loop."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._kept: LRUCache[str, tuple[Rendered, int]] = LRUCache(MOST_BYTES, lambda kept: kept[1])
        self._making: dict[str, asyncio.Future[Rendered]] = {}

    async def fetch(self, key: str, now: datetime, make: Callable[[], Awaitable[Rendered]]) -> Rendered:
        """Everyone who asks while an answer is being made waits for that one."""
        if (kept := self._kept.get(key)) and self._is_fresh(kept[0], now):
            return kept[0]
        if key in self._making:
            # That one may have read the database before a change that this asker has already seen.
            made = await asyncio.shield(self._making[key])
            if self._is_fresh(made, now):
                return made
        if key not in self._making:
            self._making[key] = asyncio.ensure_future(self._make(key, make))
        return await asyncio.shield(self._making[key])

    def _is_fresh(self, kept: Rendered, now: datetime) -> bool:
        return self._hub.listening and now - kept.made_at < LIFETIME and self._hub.is_current(kept.versions)

    async def _make(self, key: str, make: Callable[[], Awaitable[Rendered]]) -> Rendered:
        try:
            made = await make()
        finally:
            del self._making[key]
        with suppress(ValueError):  # One that is larger than the whole cache is served, and not kept.
            self._kept[key] = made, len(key) + len(made.body) + len(made.zipped) + _BYTES_OF_BOOKKEEPING
        return made
