"""What features above this one can add to a room."""

from collections.abc import Callable

from tourney.transaction import Tx
from tourney.web.page import Link
from tourney.web.site import Connection

WHO_IS_PLAYING: list[Callable[[Tx, Connection], tuple[str, str] | None]] = []
"""Each gives the id and name of the profile that a request comes from, if it knows one. It may only read."""

LOBBY_TABS: list[Callable[[], list[Link]]] = []
"""Each gives tabs for the pages under /play."""


def who_is_playing(tx: Tx, connection: Connection) -> tuple[str, str] | None:
    return next(filter(None, (ask(tx, connection) for ask in WHO_IS_PLAYING)), None)
