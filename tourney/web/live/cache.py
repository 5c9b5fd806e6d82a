"""Public answers, made once for each version of what they show, and kept current for those who watch them.

A page follows broad topics, such as its whole event, and its own, such as one match. Its own are never late.
When more pages are outdated than the server can remake at once, the broad ones lag: they are remade in turn,
the most wanted first, in the time that is left over. Whoever keeps asking for a page is watching it too.
Strokes come many times a second, so the more phones watch a broad page, the longer it rests between them.
"""

import asyncio
import contextvars
import gzip
import hashlib
import logging
import re
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, Self

from cachetools import LRUCache

from engine.refusals import Refusal
from engine.words import _
from tourney.storage.transaction import is_broad, is_play
from tourney.text.refusals import Unavailable
from tourney.web.live.hub import Hub

log = logging.getLogger(__name__)

# Expected start times move with the clock even when nothing is entered.
LIFETIME = timedelta(seconds=30)
LONGEST_LAG = timedelta(minutes=2)
POLLED_SECONDS = 15
"""A page that is asked for again is kept current for this long."""
MOST_BYTES = 48_000_000
CROWDED = 24
"""With this many pages waiting to be remade, a stranger is given the copy that there is."""
POPULAR = 50
"""A page with this many watchers shows a call or a result without waiting for its turn."""
MOST_BEING_MADE = 1000
RETRY_SECONDS = 3
REST_FOR_EACH_WATCHER = 0.025
_BYTES_OF_BOOKKEEPING = 3000
_SHARE_OF_A_CORE, _LONGEST_REST = 0.8, 0.25
_TOLD_TOGETHER, _SECONDS_BETWEEN = 10, 0.004
_VERSIONS = re.compile(rb'data-live="[^"]*"')


@dataclass(frozen=True, slots=True)
class Rendered:
    zipped: bytes
    etag: str
    versions: dict[str, int]
    made_at: datetime
    has_form: bool = False

    @classmethod
    def of(cls, body: bytes, versions: dict[str, int], now: datetime, has_form: bool = False) -> Self:
        """Its ETag leaves the versions out, so that a change which it does not show is no change."""
        shown = _VERSIONS.sub(" ".join(versions).encode(), body, count=1)
        etag = f'W/"{hashlib.blake2b(shown, digest_size=12).hexdigest()}"'
        return cls(gzip.compress(body, 4), etag, versions, now, has_form)

    @property
    def body(self) -> bytes:
        return gzip.decompress(self.zipped)


Make = Callable[[], Coroutine[Any, Any, Rendered]]


def key_of(*parts: object) -> str:
    """It may be shown, though the parts hold a private link."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()


def busy() -> Unavailable:
    return Unavailable(_("The server is busy. Try again in a moment."), retry_after=RETRY_SECONDS)


class _Kept:
    """One answer, and what it takes to make it again."""

    def __init__(self, key: str, make: Make, made: Rendered, outdated: Callable[["_Kept"], None]) -> None:
        self.key, self.make, self.made = key, make, made
        self.context = contextvars.copy_context()  # It carries the reader's language.
        self.changed_at = made.versions
        """The versions at which it came to look as it does."""
        self.watchers: set[asyncio.Event] = set()
        self.untold: dict[asyncio.Event, None] = {}
        """In the order of their turns."""
        self.followed: list[str] = []
        self.polled_until: deque[float] = deque([0], POPULAR)
        """For each of the latest times that it was asked for."""
        self.rests_until = 0.0
        self.asked = 0
        self.unchanged = 0
        """How many times running it has been remade and looked the same."""
        self.is_gone = False
        self._outdated = outdated

    @property
    def is_watched(self) -> bool:
        return not self.is_gone and (bool(self.watchers) or time.monotonic() < self.polled_until[-1])

    @property
    def is_popular(self) -> bool:
        return len(self.watchers) >= POPULAR if self.watchers else time.monotonic() < self.polled_until[0]

    @property
    def weight(self) -> float:
        return max(1, len(self.watchers) + self.asked) / (1 + min(self.unchanged, 4))

    def set(self) -> None:
        """The hub rings it like a bell."""
        self._outdated(self)


class _Shelf(LRUCache[str, _Kept]):
    def __init__(self, dropped: Callable[[_Kept], None]) -> None:
        super().__init__(MOST_BYTES, lambda kept: len(kept.made.zipped) + _BYTES_OF_BOOKKEEPING)
        self._dropped = dropped

    def popitem(self) -> tuple[str, _Kept]:
        key, kept = super().popitem()
        self._dropped(kept)
        return key, kept


class Cache:
    """Use it only from the event loop."""

    def __init__(self, hub: Hub) -> None:
        self.door = asyncio.Lock()
        """Viewers queue here, and so does telling more of them to come."""
        self._hub = hub
        self._kept = _Shelf(self._drop)
        self._making: dict[str, asyncio.Task[Rendered]] = {}
        self._behind: dict[_Kept, float] = {}
        """Since when each has been waiting for its turn, or will be."""
        self._has_work, self._telling = asyncio.Event(), asyncio.Lock()
        self._tasks: set[asyncio.Task[Any]] = set()

    async def fetch(
        self, key: str, now: datetime, make: Make, *, may_lag: bool = False, is_page: bool = False
    ) -> Rendered:
        """Everyone who asks while an answer is being made waits for that one. Strangers' `may_lag`."""
        kept = self._kept.get(key)
        if kept and is_page:
            kept.asked += 1
            kept.polled_until.append(time.monotonic() + POLLED_SECONDS)
        if kept and self._is_fresh(kept.made, now):
            self._follow(kept)
            return kept.made
        is_full = len(self._making) >= MOST_BEING_MADE and key not in self._making
        if may_lag and kept and (is_full or self._is_resting(kept) or self._can_wait(kept.made, now)):
            self._queue(kept)
            return kept.made
        if may_lag and is_full:
            raise busy()
        if key in self._making:
            # That one may have read the database before a change that this asker has already seen.
            made = await asyncio.shield(self._making[key])
            if self._is_fresh(made, now) or (may_lag and self._can_wait(made, now)):
                return made
        return await asyncio.shield(self._start(key, make, contextvars.copy_context()))

    def has(self, key: str) -> bool:
        return key in self._kept

    async def watch(
        self, key: str, seen: Mapping[str, int], patience: float
    ) -> AsyncGenerator[dict[str, int], None]:
        """Like `Hub.follow`, but only when the page looks different. It ends if the page goes."""
        if (kept := self._kept.get(key)) is None:
            return
        bell = asyncio.Event()
        if any(number > seen.get(topic, -1) for topic, number in kept.changed_at.items()):
            bell.set()
        kept.watchers.add(bell)
        self._follow(kept)
        try:
            while not (kept.is_gone or self._hub.is_closed):
                has_news = await self._hub.ring_or_wait(bell, patience)
                yield kept.made.versions if has_news else {}
        finally:
            kept.watchers.discard(bell)
            self._follow(kept)

    async def catch_up(self) -> None:
        """Remake what is behind, in the time that the rest of the server leaves, for as long as it runs."""
        idle: float | None = None
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(idle):
                    await self._has_work.wait()
            began, spent = time.monotonic(), time.process_time()
            kept = max(self._behind, key=lambda one: (began - self._behind[one]) * one.weight, default=None)
            if kept is None or self._behind[kept] > began:
                self._has_work.clear()
                idle = min(self._behind.values()) - began if kept else None
                continue
            del self._behind[kept]
            await asyncio.wait([self._start(kept.key, kept.make, kept.context)])
            while (taken := time.monotonic() - began) < _LONGEST_REST:
                rest = (time.process_time() - spent) / _SHARE_OF_A_CORE - taken
                if rest < _SECONDS_BETWEEN / 4:
                    break
                await asyncio.sleep(min(rest, _LONGEST_REST / 10))

    def _is_fresh(self, made: Rendered, now: datetime) -> bool:
        return self._hub.listening and now - made.made_at < LIFETIME and self._hub.is_current(made.versions)

    def _has_its_own(self, made: Rendered) -> bool:
        return self._hub.is_current({topic: n for topic, n in made.versions.items() if not is_broad(topic)})

    def _lacks_only_strokes(self, made: Rendered) -> bool:
        return self._hub.is_current({topic: n for topic, n in made.versions.items() if not is_play(topic)})

    def _is_resting(self, kept: _Kept) -> bool:
        return time.monotonic() < kept.rests_until and self._lacks_only_strokes(kept.made)

    def _can_wait(self, made: Rendered, now: datetime) -> bool:
        is_crowded = len(self._behind) + len(self._making) >= CROWDED
        is_recent = self._hub.listening and now - made.made_at < LONGEST_LAG
        return is_crowded and is_recent and self._has_its_own(made)

    def _follow(self, kept: _Kept) -> None:
        """The hub rings for a page only while somebody watches it."""
        topics = list(kept.made.versions) if kept.is_watched else []
        if topics != kept.followed:
            self._hub.remove(kept, kept.followed)
            self._hub.add(kept, topics)
            kept.followed = topics
        if topics and not self._hub.is_current(kept.made.versions):
            self._outdated(kept)

    def _outdated(self, kept: _Kept) -> None:
        if kept.key in self._making:
            return  # It is looked at again once it is made.
        if not kept.is_watched:
            self._follow(kept)
        elif self._lacks_only_strokes(kept.made) or (self._has_its_own(kept.made) and not kept.is_popular):
            self._queue(kept)
        else:
            self._start(kept.key, kept.make, kept.context)

    def _queue(self, kept: _Kept) -> None:
        due = kept.rests_until if self._is_resting(kept) else time.monotonic()
        self._behind[kept] = min(due, self._behind.get(kept, due))
        self._has_work.set()

    def _start(self, key: str, make: Make, context: contextvars.Context) -> asyncio.Task[Rendered]:
        if key not in self._making:
            self._making[key] = asyncio.create_task(self._make(key, make), context=context.copy())
            self._making[key].add_done_callback(_note_a_fault)
        return self._making[key]

    async def _make(self, key: str, make: Make) -> Rendered:
        try:
            made = await make()
        except BaseException:
            if gone := self._kept.pop(key, None):
                self._drop(gone)
            raise
        finally:
            del self._making[key]
        kept = self._kept.pop(key, None) or _Kept(key, make, made, self._outdated)
        kept.unchanged += made is not kept.made
        if made.etag != kept.made.etag:
            kept.changed_at, kept.unchanged = made.versions, 0
            kept.rests_until = time.monotonic() + len(kept.watchers) * REST_FOR_EACH_WATCHER
            self._tell(kept)
        kept.made, kept.asked = made, 0
        self._behind.pop(kept, None)
        with suppress(ValueError):  # One that is larger than the whole cache is served, and not kept.
            self._kept[key] = kept
        self._follow(kept)
        return made

    def _drop(self, kept: _Kept) -> None:
        kept.is_gone = True
        self._behind.pop(kept, None)
        self._follow(kept)
        self._tell(kept)

    def _tell(self, kept: _Kept) -> None:
        """A few at a time, since each will fetch the page. Pages take turns, and nobody is in line twice."""

        async def tell() -> None:
            while kept.untold:
                async with self._telling:
                    async with self.door:
                        for bell in [*islice(kept.untold, _TOLD_TOGETHER)]:
                            del kept.untold[bell]
                            bell.set()
                    due = time.monotonic() + _SECONDS_BETWEEN
                    await asyncio.sleep(_SECONDS_BETWEEN)
                    # Waking late shows that the server is behind with those already told.
                    await asyncio.sleep(min(time.monotonic() - due, _LONGEST_REST))

        is_telling = bool(kept.untold)
        kept.untold |= dict.fromkeys(kept.watchers)
        if kept.untold and not is_telling:
            self._tasks.add(task := asyncio.create_task(tell()))
            task.add_done_callback(self._tasks.discard)


def _note_a_fault(task: asyncio.Task[Rendered]) -> None:
    """Nobody may be waiting to be told of it."""
    if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
        log.error("A public page could not be made: %r", error)
