"""How an event's floor is run, who may not be called yet, what is fixed, and who umpires where."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tourney.competition.matches.tables import Match
from tourney.events.tables import Stage, Table
from tourney.floor.hours import PlayingDay
from tourney.storage.columns import InEvent, Stored, part_of, pointing_at


class FloorSettings(InEvent):
    __tablename__ = "floor_settings"
    __table_args__ = (UniqueConstraint("event_id"),)

    automatic: Mapped[bool]
    rest_minutes: Mapped[int]
    grace_minutes: Mapped[int]
    """For rules that set no grace of their own."""
    players_score: Mapped[bool]
    days: Mapped[list[PlayingDay]] = mapped_column(Stored(list[PlayingDay]))
    round_minutes: Mapped[int | None]
    """Set when play goes round by round, on one shared clock."""
    warning_minutes: Mapped[int]
    clock_started_at: Mapped[datetime | None]
    clock_ends_at: Mapped[datetime | None]
    """While the shared clock runs."""
    clock_left: Mapped[int | None]
    """While it is paused, in milliseconds."""


class Delay(InEvent):
    """An entry, or one match, that is not to be called before a time."""

    __tablename__ = "delays"

    entry_id: Mapped[str | None] = part_of("entries")
    match_id: Mapped[str | None] = part_of("matches")
    until: Mapped[datetime]


class Booking(InEvent):
    """A match that is fixed to a time or a table. With no match, its whole round is fixed to the time."""

    __tablename__ = "bookings"

    stage_id: Mapped[str] = part_of("stages")
    round: Mapped[int]
    match_id: Mapped[str | None] = part_of("matches")
    at: Mapped[datetime | None]
    table_id: Mapped[str | None] = pointing_at("tables")

    stage: Mapped[Stage] = relationship()
    match: Mapped[Match | None] = relationship()
    table: Mapped[Table | None] = relationship()


class Umpire(InEvent):
    """A named umpire needs no account: the table's slip lets them in."""

    __tablename__ = "umpires"

    name: Mapped[str]
    table_id: Mapped[str | None] = pointing_at("tables")
