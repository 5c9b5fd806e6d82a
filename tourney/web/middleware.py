"""What happens around every request."""

from typing import Any, cast
from urllib.parse import unquote

from litestar import Request
from litestar.types import ASGIApp, HTTPRequestEvent, Message, Receive, Scope, Send

from engine.refusals import Refusal
from tourney.refusals import NotFound, NotSignedIn
from tourney.transaction import not_found
from tourney.web.forms import Refused
from tourney.web.problems import status_of
from tourney.web.visit import Visit, local_path

_POLICY = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"  # noqa: E501
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
]
_CONNECTION = ("type", "asgi", "http_version", "scheme", "root_path", "client", "server", "site")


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


def showing_refused_forms(app: ASGIApp) -> ASGIApp:
    """When a form is refused, answer with the page it was on, holding what was typed and the reason."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if "\x00" in scope["path"]:
            raise not_found()
        try:
            await app(scope, receive, send)
        except Refusal as refusal:
            is_form = scope.get("method") == "POST" and not scope["path"].startswith("/api/")
            if not is_form or isinstance(refusal, NotFound | NotSignedIn):
                raise
            visit = Visit(Request(scope, receive, send))
            typed = await visit.typed()
            page = local_path(await visit.text("_page"))
            if page is None:
                raise
            await _show_again(scope, send, page, Refused(visit.target, typed, refusal))

    return serve


async def _show_again(scope: Scope, send: Send, page: str, refused: Refused) -> None:
    path, _, query = page.partition("?")
    again: dict[str, Any] = {key: value for key, value in scope.items() if key in _CONNECTION}
    again |= {
        "method": "GET",
        "path": unquote(path),
        "raw_path": path.encode(),
        "query_string": query.encode(),
        "headers": [header for header in scope["headers"] if not header[0].startswith(b"content-")],
        "state": {"refused": refused},
    }

    async def no_body() -> HTTPRequestEvent:
        return {"type": "http.request", "body": b"", "more_body": False}

    async def with_status(message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] == 200:
            message["status"] = status_of(refused.refusal)
        await send(message)

    await scope["litestar_app"](cast(Scope, again), no_body, with_status)
