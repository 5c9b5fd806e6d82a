"""The cookies this site sets."""

from litestar.datastructures import Cookie

from tourney.web.site import Connection

SIGN_IN = "tourney_sign_in"
VISITOR = "tourney_visitor"
LANGUAGE = "tourney_language"
NOTICE = "tourney_notice"


def cookie(connection: Connection, name: str, value: str, seconds: int | None = None) -> Cookie:
    """Zero seconds removes it. A browser drops a Secure cookie on plain http, which venues use."""
    is_secure = connection.scope["scheme"] == "https"
    return Cookie(name, value=value, max_age=seconds, httponly=True, samesite="lax", secure=is_secure)
