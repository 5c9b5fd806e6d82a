"""The newest version of each topic that this server has heard of, and who is waiting for a newer one."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Iterable, Mapping
from contextlib import aclosing
from typing import Protocol


class Bell(Protocol):
    def set(self) -> None: ...


class Hub:
    """Use it only from the event loop."""

    def __init__(self) -> None:
        self.listening = True
        """False while changes made on other servers may be passing unheard."""
        self.is_closed = False
        self.waiting: set[asyncio.Event] = set()
        self._latest: dict[str, int] = {}
        self._bells: defaultdict[str, set[Bell]] = defaultdict(set)

    def hear(self, versions: Mapping[str, int]) -> None:
        newer = {topic: number for topic, number in versions.items() if number > self._latest.get(topic, 0)}
        self._latest |= newer
        for bell in {bell for topic in newer for bell in self._bells.get(topic, ())}:
            bell.set()

    def is_current(self, versions: Mapping[str, int]) -> bool:
        return all(number >= self._latest.get(topic, 0) for topic, number in versions.items())

    def add(self, bell: Bell, topics: Iterable[str]) -> None:
        for topic in topics:
            self._bells[topic].add(bell)

    def remove(self, bell: Bell, topics: Iterable[str]) -> None:
        for topic in topics:
            self._bells[topic].discard(bell)
            if not self._bells[topic]:
                del self._bells[topic]

    async def ring_or_wait(self, bell: asyncio.Event, patience: float) -> bool:
        """Whether it rang within `patience` seconds."""
        self.waiting.add(bell)
        try:
            async with asyncio.timeout(patience):
                await bell.wait()
        except TimeoutError:
            return False
        finally:
            self.waiting.discard(bell)
        bell.clear()
        return not self.is_closed

    async def follow(self, seen: Mapping[str, int], patience: float) -> AsyncGenerator[dict[str, int], None]:
        """Yield what is newer than `seen`, or nothing new after `patience` seconds.

        Nothing queues for a slow follower: it is told only the newest versions when it next asks.
        """
        seen, bell = dict(seen), asyncio.Event()
        self.add(bell, seen)
        try:
            while not self.is_closed:
                if self.is_current(seen):
                    bell.clear()
                    await self.ring_or_wait(bell, patience)
                news = {
                    topic: self._latest[topic] for topic in seen if self._latest.get(topic, 0) > seen[topic]
                }
                seen.update(news)
                yield news
        finally:
            self.remove(bell, seen)

    async def wait(
        self, seen: Mapping[str, int], patience: float, is_due: Callable[[], object] = bool
    ) -> bool:
        """For something newer than `seen`, or until `is_due`, asked this often. False once closed."""
        async with aclosing(self.follow(seen, patience)) as following:
            async for news in following:
                if news or is_due():
                    return True
        return False

    def close(self) -> None:
        """End every stream, since an open one would hold up shutdown."""
        self.is_closed = True
        for bell in self.waiting:
            bell.set()
