"""Rendering, in the middle of a form's request, the page that the form was on."""

from typing import Any, cast
from urllib.parse import unquote

from litestar.types import HTTPRequestEvent, Scope, Send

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
