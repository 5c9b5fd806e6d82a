import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tourney.web import cache
from tourney.web.cache import Cache, Rendered
from tourney.web.hub import Hub

NOW = datetime(2027, 3, 1, tzinfo=UTC)


def run(coroutine):
    """In another thread, since Playwright leaves a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


class Pages:
    def __init__(self):
        self.cache, self.made = Cache(Hub()), []

    async def fetch(self, key, body=b"", zipped=b""):
        async def make():
            self.made.append(key)
            await asyncio.sleep(0)
            return Rendered(body, zipped, "", {}, NOW)

        return await self.cache.fetch(key, NOW, make)

    def ask(self, *keys, **contents):
        return [run(self.fetch(key, **contents)) for key in keys]


@pytest.fixture
def pages(monkeypatch):
    """It has room for two pages of 40,000 bytes."""
    monkeypatch.setattr(cache, "MOST_BYTES", 100_000)
    return Pages()


@pytest.mark.parametrize("part", ["body", "zipped", "key"])
def test_the_page_least_lately_read_makes_room_whichever_part_is_large(pages, part):
    a, b, c = (letter * (40_000 if part == "key" else 1) for letter in "abc")
    contents = {} if part == "key" else {part: bytes(40_000)}

    pages.ask(a, b, a, c, a, b, **contents)

    assert [key[0] for key in pages.made] == ["a", "b", "c", "b"]


def test_empty_pages_cannot_pile_up(pages):
    pages.ask(*map(str, range(200)), "0")

    assert pages.made.count("0") == 2


def test_a_page_larger_than_the_cache_is_served_and_pushes_nothing_out(pages):
    pages.ask("small")

    [large] = pages.ask("large", body=bytes(200_000))
    pages.ask("small")

    assert (len(large.body), pages.made) == (200_000, ["small", "large"])


def test_those_who_ask_at_once_share_one_rendering(pages):
    async def crowd():
        await asyncio.gather(*(pages.fetch("bracket") for _ in range(20)))

    run(crowd())

    assert pages.made == ["bracket"]
