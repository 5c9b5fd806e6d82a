"""What is sent and answered about mirrors."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from tourney.mirror.tables import State
from tourney.web.shapes import ONE_LINE, Id, Input

Link = Annotated[str, Meta(min_length=1, max_length=500, pattern=ONE_LINE)]


class NewMirrorKey(Input):
    """With `event`, the link brings that event to the venue, or replaces the link of its mirror."""

    event: Id | None = None


class MirrorKeyView(Struct):
    id: str
    created_at: datetime
    event: str | None
    name: str | None
    heard_at: datetime | None
    taken_at: datetime | None
    link: str | None
    """Shown only when it is made."""


class NewMirror(Input):
    link: Link


class NewHandover(NewMirror):
    """`replace` puts it in place of this server's own copy."""

    replace: bool = False


class UnsentView(Struct):
    text: str
    url: str | None = None


class MirrorView(Struct):
    address: str
    state: State
    is_behind: bool
    waiting: int
    """Changed rows that the copy has yet to get."""
    heard_at: datetime | None
    says: str
    trouble: str
    unsent: list[UnsentView]
    """Once it has stopped sending: what happened here that the copy never got."""
