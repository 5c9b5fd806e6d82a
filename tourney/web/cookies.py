"""The cookies this site sets, and the proof made from one that a form came from our own page."""

import hmac

from litestar import Request
from litestar.datastructures import Cookie

from engine.words import _
from tourney.text.refusals import NotAllowed
from tourney.web.responses import Reply
from tourney.web.site import Connection
from tourney.web.urls import is_api

SIGN_IN = "tourney_sign_in"
VISITOR = "tourney_visitor"
LANGUAGE = "tourney_language"
NOTICE = "tourney_notice"


def read_cookie(connection: Connection, name: str) -> str:
    """A browser that was last here under version 1.0 holds its profile and its seats under the plain name."""
    return connection.cookies.get(_own(connection, name)) or connection.cookies.get(name, "")


def set_cookie(
    connection: Connection, reply: Reply, name: str, value: str, seconds: int | None = None
) -> Reply:
    """An empty value removes it. A browser drops a Secure cookie on plain http, which venues use."""
    is_secure = connection.scope["scheme"] == "https"
    names = {_own(connection, name), *([] if value else {name} & connection.cookies.keys())}
    reply.cookies += [
        Cookie(
            one, value=value, max_age=seconds if value else 0, httponly=True, samesite="lax", secure=is_secure
        )
        for one in sorted(names)
    ]
    return reply


def _own(connection: Connection, name: str) -> str:
    """Cookies ignore ports, so each server on a host has its own names. They share only the language."""
    port = connection.headers.get("host", "").rpartition(":")[2]
    return f"{name}_{port}" if port.isascii() and port.isdecimal() and name != LANGUAGE else name


def csrf_token(secret: str) -> str:
    """Derived from a cookie that no other site can read."""
    return hmac.new(secret.encode(), b"csrf", "sha256").hexdigest()


def csrf_secret(connection: Connection) -> str | None:
    return read_cookie(connection, SIGN_IN) or read_cookie(connection, VISITOR) or None


async def check_csrf(connection: Connection) -> None:
    if not isinstance(connection, Request) or connection.method in ("GET", "HEAD", "OPTIONS"):
        return
    for_api = is_api(connection.scope["path"])
    if for_api and not read_cookie(connection, SIGN_IN):
        return  # The browser added nothing that a stranger could not have sent.
    sent = connection.headers.get("x-csrf-token") or (
        "" if for_api else (await connection.form()).get("_csrf")
    )
    secret = csrf_secret(connection)
    if not (
        secret and isinstance(sent, str) and hmac.compare_digest(sent.encode(), csrf_token(secret).encode())
    ):
        raise NotAllowed(_("This form had expired, so nothing was saved. Check it and send it again."))
