"""What an organizer adds to an event's paper."""

from sqlalchemy.orm import Mapped, mapped_column

from tourney.storage.columns import InEvent, Stored, part_of
from tourney.web.shapes import Input, Line, Name


class Signatory(Input):
    """Someone who signs certificates and final standings."""

    name: Name
    title: Line = ""


class Letterhead(InEvent):
    """An event without a row has no logo and no signatories."""

    __tablename__ = "letterheads"

    event_id: Mapped[str] = part_of("events", unique=True, sort_order=-1)
    logo: Mapped[bytes | None] = mapped_column(Stored(bytes))
    """A small PNG that Tourney made, never the file that was sent."""
    signatories: Mapped[list[Signatory]] = mapped_column(Stored(list[Signatory]))
