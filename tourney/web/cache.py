"""Public answers, made once for each version of what they show."""

import asyncio
import gzip
import hashlib
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from tourney.web.hub import Hub

# Expected start times move with the clock even when nothing is entered.
LIFETIME = timedelta(seconds=30)
MOST_BYTES = 48_000_000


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
        self._kept: OrderedDict[str, Rendered] = OrderedDict()
        self._making: dict[str, asyncio.Future[Rendered]] = {}
        self._bytes = 0

    async def fetch(self, key: str, now: datetime, make: Callable[[], Awaitable[Rendered]]) -> Rendered:
        """Everyone who asks while an answer is being made waits for that one."""
        kept = self._kept.get(key)
        if kept and self._is_fresh(kept, now):
            self._kept.move_to_end(key)
            return kept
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
        if old := self._kept.pop(key, None):
            self._bytes -= len(old.body)
        self._kept[key] = made
        self._bytes += len(made.body)
        while self._bytes > MOST_BYTES:
            self._bytes -= len(self._kept.popitem(last=False)[1].body)
        return made
