"""Viewers come in one at a time, and between the umpires' work."""

import asyncio

from litestar.types import ASGIApp, Receive, Scope, Send

from tourney.web.cookies import SIGN_IN
from tourney.web.live.cache import busy
from tourney.web.site import Site
from tourney.web.urls import url

MOST_WAITING = MOST_STREAMS = 3000
_PAUSE_SECONDS = 0.002


class Line:
    """Wraps the app. A viewer is anyone who reads with no key and no sign-in."""

    def __init__(self, site: Site, app: ASGIApp) -> None:
        self._site, self._app = site, app
        self._probes, self._stream = (url("health"), url("ready")), url("live_updates")
        self._waiting = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        is_known = b"authorization" in headers or SIGN_IN.encode() in headers.get(b"cookie", b"")
        if scope.get("method") == "GET" and not is_known and scope["path"] not in self._probes:
            is_one_too_many = scope["path"] == self._stream and len(self._site.hub.waiting) >= MOST_STREAMS
            if is_one_too_many or self._waiting >= MOST_WAITING:
                return await _turn_away(send)
            await self._wait()
            if (await receive())["type"] == "http.disconnect":
                return None
        return await self._app(scope, receive, send)

    async def _wait(self) -> None:
        self._waiting += 1
        try:
            async with self._site.cache.door:
                await asyncio.sleep(0)  # So that a pad's request is never behind more than one viewer's.
                while self._site.db.way.is_worth_waiting_for:
                    await asyncio.sleep(_PAUSE_SECONDS)
        finally:
            self._waiting -= 1


async def _turn_away(send: Send) -> None:
    refusal = busy()
    body, wait = refusal.message.encode(), str(refusal.details["retry_after"]).encode()
    headers = [(b"retry-after", wait), (b"refresh", wait), (b"content-length", str(len(body)).encode())]
    headers.append((b"content-type", b"text/plain; charset=utf-8"))
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": body, "more_body": False})
