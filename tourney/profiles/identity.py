"""Which profile a request comes from, and the frame around its pages."""

from engine.words import _
from tourney.profiles.service import find_profile
from tourney.storage.transaction import Tx
from tourney.web.cookies import read_cookie, set_cookie
from tourney.web.page import Frame, Link
from tourney.web.responses import Reply
from tourney.web.site import Connection
from tourney.web.urls import url
from tourney.web.visit import Visit

COOKIE = "tourney_profile"
HEADER = "X-Profile-Key"
_KEPT_SECONDS = 400 * 24 * 3600  # Browsers keep none for longer.


def key_of(visit: Visit) -> str | None:
    return read_cookie(visit.request, COOKIE)


def remember(visit: Visit, reply: Reply, key: str) -> Reply:
    """An empty key makes the device forget its profile."""
    return set_cookie(visit.request, reply, COOKIE, key, _KEPT_SECONDS)


def who_is_playing(tx: Tx, connection: Connection) -> tuple[str, str] | None:
    profile = find_profile(tx, connection.headers.get(HEADER) or read_cookie(connection, COOKIE))
    return (profile.id, profile.name) if profile else None


def tabs(current: str = "") -> list[Link]:
    return [
        Link(_("Ladders"), url("ladder_page"), current == "ladders"),
        Link(_("Your profile"), url("own_profile_page"), current == "me"),
    ]


def frame(visit: Visit, current: str = "") -> Frame:
    play = [Link(_("Play"), url("lobby_page"))] if visit.site.settings.play else []
    return Frame(tabs=[*play, *tabs(current)], links=[Link(_("Front page"), url("front_page"))])
