import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tourney.text.refusals import Unavailable
from tourney.web.live import cache
from tourney.web.live.cache import Cache, Rendered
from tourney.web.live.hub import Hub

NOW = datetime(2027, 3, 1, tzinfo=UTC)
EVENT, PLAY, ENTRY = "event:fest", "play:fest", "entry:asha"


def run(coroutine):
    """In another thread, since Playwright leaves a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


class Pages:
    """Each shows `body`, and follows one event and one entry."""

    def __init__(self):
        self.hub, self.made, self.body, self.versions = Hub(), [], b"", {EVENT: 0, ENTRY: 0}
        self.cache = Cache(self.hub)

    async def fetch(self, key, **options):
        async def make():
            self.made.append(key)
            await asyncio.sleep(0)
            return Rendered.of(self.body, dict(self.versions), NOW)

        return await self.cache.fetch(key, NOW, make, **options)

    def ask(self, *keys):
        return [run(self.fetch(key)) for key in keys]

    def change(self, topic, body):
        self.body, self.versions[topic] = body, self.versions[topic] + 1
        self.hub.hear(self.versions)


@pytest.fixture
def pages(monkeypatch):
    """It has room for two pages of 40,000 bytes."""
    monkeypatch.setattr(cache, "MOST_BYTES", 100_000)
    return Pages()


def test_the_page_least_lately_read_makes_room(pages):
    pages.body = random.Random(1).randbytes(40_000)

    pages.ask(*"abacab")

    assert pages.made == [*"abcb"]


def test_a_long_address_takes_no_more_room_than_a_short_one():
    assert len(cache.key_of("/?x=" + "x" * 60_000)) == len(cache.key_of("/"))


def test_empty_pages_cannot_pile_up(pages):
    pages.ask(*map(str, range(200)), "0")

    assert pages.made.count("0") == 2


def test_a_page_larger_than_the_cache_is_served_and_pushes_nothing_out(pages):
    pages.ask("small")
    pages.body = random.Random(1).randbytes(200_000)

    large, _small = pages.ask("large", "small")

    assert (large.body, pages.made) == (pages.body, ["small", "large"])


def test_those_who_ask_at_once_share_one_rendering(pages):
    async def crowd():
        await asyncio.gather(*(pages.fetch("bracket") for _ in range(20)))

    run(crowd())

    assert pages.made == ["bracket"]


def test_a_watcher_is_told_only_when_the_page_looks_different(pages):
    async def story():
        catching_up = asyncio.create_task(pages.cache.catch_up())
        await pages.fetch("team")
        told = asyncio.ensure_future(anext(pages.cache.watch("team", dict(pages.versions), 60)))
        pages.change(EVENT, b"")
        while len(pages.made) < 2:
            await asyncio.sleep(0.001)
        await pages.fetch("team")
        pages.change(EVENT, b"Go to table 3")
        news = await told
        catching_up.cancel()
        return news

    assert run(story()) == {EVENT: 2, ENTRY: 0}


@pytest.mark.parametrize(
    ("rest", "topic", "shown"), [(60, PLAY, b"first"), (60, EVENT, b"second"), (0.01, PLAY, b"second")]
)
def test_a_watched_page_rests_between_strokes_and_never_before_a_result(
    pages, monkeypatch, rest, topic, shown
):
    monkeypatch.setattr(cache, "REST_FOR_EACH_WATCHER", rest)
    pages.versions[PLAY] = 0

    async def story():
        catching_up = asyncio.create_task(pages.cache.catch_up())
        await pages.fetch("bracket")
        watching = pages.cache.watch("bracket", dict(pages.versions), 60)
        pages.change(PLAY, b"first")
        await anext(watching)
        pages.change(topic, b"second")
        if shown == b"second":
            await anext(watching)
        page = await pages.fetch("bracket", may_lag=True)
        catching_up.cancel()
        return page.body

    assert run(story()) == shown


@pytest.mark.parametrize("polls", [False, True])
@pytest.mark.parametrize(("phones", "topic", "made"), [(50, EVENT, 2), (49, EVENT, 1), (50, PLAY, 1)])
def test_only_a_popular_page_is_remade_out_of_turn_and_not_for_a_stroke(pages, polls, phones, topic, made):
    pages.versions[PLAY] = 0

    async def story():
        await pages.fetch("bracket")
        streams = [pages.cache.watch("bracket", dict(pages.versions), 0) for _ in range(phones)]
        for stream in streams:
            await (pages.fetch("bracket", is_page=True) if polls else anext(stream))
        pages.change(topic, b"Won")
        await asyncio.sleep(0)

    run(story())
    assert len(pages.made) == made


@pytest.mark.parametrize(
    ("crowded", "may_lag", "topic", "shown"),
    [(0, True, EVENT, b""), (0, True, ENTRY, b"new"), (0, False, EVENT, b"new"), (24, True, EVENT, b"new")],
)
def test_only_a_stranger_in_a_crowd_waits_and_never_for_their_own_news(
    pages, monkeypatch, crowded, may_lag, topic, shown
):
    monkeypatch.setattr(cache, "CROWDED", crowded)
    pages.ask("team")

    pages.change(topic, b"new")

    assert run(pages.fetch("team", may_lag=may_lag)).body == shown


def test_past_capacity_a_stranger_is_turned_away_and_staff_are_not(pages, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BEING_MADE", 0)

    with pytest.raises(Unavailable):
        run(pages.fetch("bracket", may_lag=True))

    assert pages.ask("bracket")[0].body == b""


@pytest.mark.parametrize(("asks", "seconds", "made"), [(2, 15, 2), (1, 15, 1), (2, 0, 1)])
def test_a_page_is_remade_unasked_only_while_somebody_keeps_asking(pages, monkeypatch, asks, seconds, made):
    monkeypatch.setattr(cache, "POLLED_SECONDS", seconds)

    async def story():
        for _ in range(asks):
            await pages.fetch("team", is_page=True)
        pages.change(ENTRY, b"Go to table 3")
        for _ in range(10):
            await asyncio.sleep(0)

    run(story())
    assert len(pages.made) == made
