"""The newest version of each topic that this server has heard of, and who is waiting for a newer one."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing


class Hub:
    """Use it only from the event loop."""

    def __init__(self) -> None:
        self.listening = True
        """False while changes made on other servers may be passing unheard."""
        self._latest: dict[str, int] = {}
        self._waiting: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._closed = False

    def hear(self, versions: Mapping[str, int]) -> None:
        for topic, number in versions.items():
            if number > self._latest.get(topic, 0):
                self._latest[topic] = number
                for bell in self._waiting.get(topic, ()):
                    bell.set()

    def is_current(self, versions: Mapping[str, int]) -> bool:
        return all(number >= self._latest.get(topic, 0) for topic, number in versions.items())

    async def follow(self, seen: Mapping[str, int], patience: float) -> AsyncGenerator[dict[str, int], None]:
        """Yield what is newer than `seen`, or nothing new after `patience` seconds.

        Nothing queues for a slow follower: it is told only the newest versions when it next asks.
        """
        seen = dict(seen)
        bell = asyncio.Event()
        for topic in seen:
            self._waiting[topic].add(bell)
        try:
            while not self._closed:
                if self.is_current(seen):
                    bell.clear()
                    timer = asyncio.get_running_loop().call_later(patience, bell.set)
                    await bell.wait()
                    timer.cancel()
                news = {
                    topic: self._latest[topic] for topic in seen if self._latest.get(topic, 0) > seen[topic]
                }
                seen.update(news)
                yield news
        finally:
            for topic in seen:
                self._waiting[topic].discard(bell)
                if not self._waiting[topic]:
                    del self._waiting[topic]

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
        self._closed = True
        for bells in self._waiting.values():
            for bell in bells:
                bell.set()
