"""Rendering a page in the middle of another request, such as the page that a form was on."""

from typing import Any, cast
from urllib.parse import unquote

from litestar.types import HTTPRequestEvent, Message, Scope, Send

from tourney.text.languages import language

_CONNECTION = ("type", "asgi", "http_version", "scheme", "root_path", "client", "server", "site")


async def render_again(scope: Scope, page: str, send: Send, **state: object) -> None:
    path, _, query = page.partition("?")
    again: dict[str, Any] = {key: value for key, value in scope.items() if key in _CONNECTION}
    again |= {
        "method": "GET",
        "path": unquote(path),
        "raw_path": path.encode(),
        "query_string": query.encode(),
        "headers": [header for header in scope["headers"] if not header[0].startswith(b"content-")],
        "state": state,
    }

    async def no_body() -> HTTPRequestEvent:
        return {"type": "http.request", "body": b"", "more_body": False}

    await scope["litestar_app"](cast(Scope, again), no_body, send)


async def fetch_as_a_stranger(scope: Scope, page: str) -> bytes | None:
    """As it stands now, in the visitor's language. None unless the answer is 200."""
    messages: list[Any] = []

    async def keep(message: Message) -> None:
        messages.append(message)

    headers = [
        (b"host", dict(scope["headers"]).get(b"host", b"")),
        (b"accept-language", language().code.encode()),
    ]
    await render_again(cast(Scope, {**scope, "headers": headers}), page, keep, is_own=True)
    return b"".join(one["body"] for one in messages[1:]) if messages[0]["status"] == 200 else None
