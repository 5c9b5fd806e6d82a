"""What happens around every request."""

import re

from litestar.types import ASGIApp, Message, Receive, Scope, Send

from tourney.text.languages import in_language, languages, preferred
from tourney.web.cookies import LANGUAGE
from tourney.web.responses import Reply

_CHOSEN = re.compile(rf"\b{LANGUAGE}=(\w+)")
_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"  # noqa: E501
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
]


def allow_framing(reply: Reply) -> Reply:
    """For a public page with nothing to press that could change anything."""
    reply.headers["content-security-policy"] = _POLICY.replace("frame-ancestors 'none'", "frame-ancestors *")
    return reply


def with_headers(app: ASGIApp) -> ASGIApp:
    """Wraps the whole app, so that errors get the headers too. Nothing is cached unless it says so."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def add(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = dict(_HEADERS) | {b"cache-control": b"no-store"}
                for name, _value in message["headers"]:
                    headers.pop(name, None)
                message["headers"] = [*message["headers"], *headers.items()]
            await send(message)

        await app(scope, receive, add)

    return serve


def in_the_readers_language(app: ASGIApp) -> ASGIApp:
    """The language switch's choice, or else the browser's."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        chosen = _CHOSEN.search(headers.get(b"cookie", b"").decode("latin-1"))
        is_known = chosen and chosen[1] in languages()
        wishes = headers.get(b"accept-language", b"")[:200].decode("latin-1")
        with in_language(chosen[1] if chosen and is_known else preferred(wishes)):
            await app(scope, receive, send)

    return serve
