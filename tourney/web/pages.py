"""Routes that belong to the server rather than to a feature."""

import re
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any

from litestar import Request, Response, get
from litestar.params import FromPath, FromQuery
from litestar.response import Stream
from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _
from tourney.access.guards import anyone
from tourney.storage.columns import Version
from tourney.storage.transaction import not_found
from tourney.text.languages import languages
from tourney.web.assets import KEEP_FOR_GOOD, assets, edition
from tourney.web.cookies import LANGUAGE, set_cookie
from tourney.web.page import as_text
from tourney.web.responses import Reply, accepts_gzip
from tourney.web.site import site_of
from tourney.web.templates import epoch_ms
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, local_path

_FOLLOWED = re.compile(r"([\w:-]{1,80})@([0-9]{1,18})")
_MOST_TOPICS = 8
_A_YEAR = 365 * 24 * 3600
_HEARTBEAT_SECONDS = 25
_BEAT = b"event: beat\ndata\n\n"
"""A page that hears none knows that a proxy is holding its stream back."""


@get("/health", guards=[anyone])
async def health(request: Request[Any, Any, Any]) -> dict[str, int]:
    """Answers without touching the database. Pages set their clocks by `now`."""
    return {"now": epoch_ms(site_of(request).db.clock())}


@get("/ready", guards=[anyone])
async def ready(visit: CurrentVisit) -> dict[str, bool]:
    await visit.db.read_first(lambda tx: tx.scalar(select(Version.number).limit(1)))
    return {"ready": True}


@get("/live", guards=[anyone])
async def live_updates(on: FromQuery[str], visit: CurrentVisit, page: FromQuery[str] = "") -> Stream:
    """An event stream that says when any of `topic@version,…` is newer, or only when `page` would show it."""
    followed = [_FOLLOWED.fullmatch(part) for part in on.split(",")]
    if len(followed) > _MOST_TOPICS or not all(followed):
        raise Impossible(_("Follow at most %(most)s topics, each written topic@version.", most=_MOST_TOPICS))
    seen = {found[1]: int(found[2]) for found in followed if found}
    hub, cache = visit.site.hub, visit.site.cache

    async def messages() -> AsyncIterator[bytes]:
        yield b"retry: 2000\n" + _BEAT
        is_cached = cache.has(page)
        source = (
            cache.watch(page, seen, _HEARTBEAT_SECONDS) if is_cached else hub.follow(seen, _HEARTBEAT_SECONDS)
        )
        async with aclosing(source):
            async for news in source:
                yield f"data: {as_text(news)}\n\n".encode() if news else _BEAT
                if news and not is_cached and page:
                    return  # The viewer's fetch caches it here, and the next stream can watch it.

    return Stream(messages(), media_type="text/event-stream", headers={"x-accel-buffering": "no"})


@get("/language/{code:str}", guards=[anyone])
async def switch_language(code: FromPath[str], visit: CurrentVisit, back: FromQuery[str] = "") -> Reply:
    """A link rather than a form, since the cached public pages carry no CSRF token."""
    if code not in languages():
        raise not_found()
    reply = visit.redirect(local_path(back) or url("front_page"))
    return set_cookie(visit.request, reply, LANGUAGE, code, _A_YEAR)


@get("/static/{mark:str}/{name:path}", guards=[anyone])
async def asset(mark: FromPath[str], name: FromPath[str], visit: CurrentVisit) -> Reply:
    found = assets().get(name.lstrip("/"))
    if found is None:
        raise not_found()
    keep = KEEP_FOR_GOOD if mark == edition() else "no-cache"
    headers = {"cache-control": keep, "vary": "accept-encoding"}
    if accepts_gzip(visit.request):
        return Response(
            found.zipped, media_type=found.media_type, headers={**headers, "content-encoding": "gzip"}
        )
    return Response(found.body, media_type=found.media_type, headers=headers)
