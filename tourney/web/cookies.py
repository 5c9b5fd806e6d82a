"""The cookies this site sets, and the proof made from one that a form came from our own page."""

import hmac

from litestar import Request
from litestar.datastructures import Cookie

from engine.words import _
from tourney.text.refusals import NotAllowed
from tourney.web.site import Connection
from tourney.web.urls import is_api

SIGN_IN = "tourney_sign_in"
VISITOR = "tourney_visitor"
LANGUAGE = "tourney_language"
NOTICE = "tourney_notice"


def cookie(connection: Connection, name: str, value: str, seconds: int | None = None) -> Cookie:
    """Zero seconds removes it. A browser drops a Secure cookie on plain http, which venues use."""
    is_secure = connection.scope["scheme"] == "https"
    return Cookie(name, value=value, max_age=seconds, httponly=True, samesite="lax", secure=is_secure)


def csrf_token(secret: str) -> str:
    """Derived from a cookie that no other site can read."""
    return hmac.new(secret.encode(), b"csrf", "sha256").hexdigest()


def csrf_secret(connection: Connection) -> str | None:
    return connection.cookies.get(SIGN_IN) or connection.cookies.get(VISITOR)


async def check_csrf(connection: Connection) -> None:
    if not isinstance(connection, Request) or connection.method in ("GET", "HEAD", "OPTIONS"):
        return
    for_api = is_api(connection.scope["path"])
    if for_api and SIGN_IN not in connection.cookies:
        return  # The browser added nothing that a stranger could not have sent.
    sent = connection.headers.get("x-csrf-token") or (
        "" if for_api else (await connection.form()).get("_csrf")
    )
    secret = csrf_secret(connection)
    if not (
        secret and isinstance(sent, str) and hmac.compare_digest(sent.encode(), csrf_token(secret).encode())
    ):
        raise NotAllowed(_("This form had expired, so nothing was saved. Check it and send it again."))
