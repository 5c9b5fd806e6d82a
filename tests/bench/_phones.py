"""Pages and pads that do what their scripts do, at a fraction of a browser's cost."""

import asyncio
import gzip
import html
import json
import random
import re
import time
from collections import Counter
from contextlib import suppress
from math import inf

from tests.bench._load import Connection
from tourney.pad.runtime import pad_version
from tourney.storage.columns import new_id

QUIET, REFRESH, REFUSED, UNHURRIED = 0.4, 60, 20, 10
"""As in live.js, follow.js and bracket.js."""
PAD_POLL, STROKE_EVERY, NEXT_MATCH_EVERY = 3, 4, 20


def etag_in(head):
    return (re.search(rb"etag: (.*)\r", head) or [b"", b""])[1].decode()


def attribute(name, text):
    return html.unescape((re.search(f'data-{name}="(.*?)"', text) or ["", ""])[1])


def cards_of(entry, text):
    places = [found.start() for found in re.finditer(f'<li data-entry="{entry}"', text)]
    cards = (text[text.rfind("<article", 0, at) : text.find("</article>", at)] for at in places)
    return [re.sub("<.*?>", "", card) for card in cards]


class Page:
    """It follows its stream or, with `polls`, asks that often."""

    def __init__(self, port, path, headers="", polls=None, keeps_text=False):
        self.port, self.path, self.headers, self.polls = port, path, headers, polls
        self.etag, self.live, self.text, self.keeps_text = "", "", "", keeps_text
        self.fetched, self.next, self.next_etag, self.next_at, self.own_cards = path, "", "", inf, None
        self.awaited, self.answers = [], Counter()
        self._news = asyncio.Event()

    async def stay_open(self):
        stream, followed = None, None
        async with Connection(self.port, headers=self.headers) as connection:
            try:
                while True:
                    wait = await self._refresh(connection)
                    if self.polls or not self.live:
                        await self._pause(connection, wait or self.polls or 10)
                        continue
                    if followed != (followed := re.sub(r"(@|%40)\d+", "", self.live)):
                        stream = (stream and stream.cancel(), asyncio.create_task(self._follow()))[1]
                    await asyncio.sleep(QUIET)
                    await self._pause(connection, wait or REFRESH)
            finally:
                stream and stream.cancel()

    async def _refresh(self, connection):
        self._news.clear()
        status, head, body = await connection.fetch(
            self.fetched, f"X-Live: 1\r\nIf-None-Match: {self.etag}\r\n"
        )
        self.answers[status] += 1
        if status == 503:
            return int(re.search(rb"retry-after: (\d+)", head)[1]) * (1 + random.random())
        assert status in (200, 304), (self.path, status)
        if status == 200:
            self.etag = etag_in(head)
            text = (gzip.decompress(body) if b"gzip" in head else body).decode()
            self.text = text if self.keeps_text else ""
            top = text[: text.find("<main")]
            self.live = attribute("live", top)
            for news in [one for one in self.awaited if one.is_in(text)]:
                news.delays.append(time.perf_counter() - news.since)
                self.awaited.remove(news)
            if alike := attribute("alike", top):
                self.fetched, self.next = alike, attribute("next", text)
        if self.next:  # As in bracket.js.
            own = cards_of(self.next.rpartition("/")[2], text) if status == 200 else self.own_cards
            self.next_at = min(self.next_at, time.monotonic() + UNHURRIED * (own == self.own_cards))
            self.own_cards = own
        return None

    async def _pause(self, connection, seconds):
        """Until there is news. Meanwhile the team's next match is fetched when it is due."""
        until = time.monotonic() + seconds
        while True:
            if self.next_at <= time.monotonic():
                asking = f"If-None-Match: {self.next_etag}\r\n"
                self.next_etag, self.next_at = etag_in((await connection.fetch(self.next, asking))[1]), inf
                self.answers["next match"] += 1
            if self._news.is_set() or until <= time.monotonic():
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(min(until, self.next_at) - time.monotonic()):
                    await self._news.wait()

    async def _follow(self):
        while True:
            async with Connection(self.port, headers=self.headers) as stream:
                head = await stream.open(self.live, may_fail=True)
                while head[9:12] == b"200" and (line := await stream.reader.readline()) not in (
                    b"",
                    b"0\r\n",
                ):
                    if line.startswith(b"data:"):
                        self._news.set()
            self._news.set()
            await asyncio.sleep(2 if head[9:12] == b"200" else REFUSED * (1 + random.random()))


class News:
    """Something that a page should come to show."""

    def __init__(self, kind, pattern, since, delays):
        self.kind, self.since, self.delays = kind, since, delays
        self.is_in = re.compile(pattern, re.DOTALL).search


class Pad:
    """After each tap it sends the entry and reads its screen. `taps` has the seconds that both took."""

    def __init__(self, port, slip, taps):
        self.port, self.slip, self.taps, self.match = port, slip, taps, None
        self.wanted, self.rows = asyncio.Queue(), []

    async def umpire(self):
        async with Connection(self.port, self.slip["token"], f"X-Device: {self.slip['table']}\r\n") as link:
            stroke_at = time.perf_counter() + random.uniform(0, STROKE_EVERY)
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(PAD_POLL, stroke_at - time.perf_counter())):
                        entry = await self.wanted.get()
                    await self._tap(link, entry)
                    self.wanted.task_done()
                    continue
                is_due = time.perf_counter() >= stroke_at
                stroke_at += STROKE_EVERY * is_due
                await self._tap(link, self._stroke()) if is_due and self.match else await self._look(link)

    def _stroke(self):
        if self.match["seq"] < 2:
            return {"type": ("toss", "start")[self.match["seq"]]}
        pocketed = [0] * len(self.match["entries"])
        pocketed[self.match["seq"] % 4] = int(self.match["seq"] % 3 == 0 and self.match["seq"] < 48)
        return {"type": "stroke", "pocketed": pocketed}

    async def _tap(self, link, entry):
        began, body = time.perf_counter(), {"id": new_id(), "after": self.match["seq"], **entry}
        status, _head, answer = await link.fetch(f"/api/v1/matches/{self.match['id']}/log", body=body)
        assert status < 300, answer
        self.match = json.loads(answer) if entry["type"] != "result" else None
        await self._look(link)
        self.taps.append(time.perf_counter() - began)

    async def _look(self, link):
        path = f"/api/pad/tables/{self.slip['table']}"
        query = f"?rows={len(self.rows)}&last={''.join(self.rows[-1:])}"
        status, _head, body = await link.fetch(path + query, f"X-Pad-Version: {pad_version()}\r\n")
        assert status == 200, body
        screen = json.loads(body)
        self.rows[screen["kept"] :] = [row["id"] for row in screen["rows"]]

    async def keep_the_next_match(self):
        async with Connection(self.port, self.slip["token"]) as link:
            await asyncio.sleep(random.uniform(0, NEXT_MATCH_EVERY))
            while True:
                await link.ask(f"/api/pad/tables/{self.slip['table']}/next")
                await asyncio.sleep(NEXT_MATCH_EVERY)
