"""Rooms, their seats and their moves, and the stages that are played in rooms."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from sqlalchemy import Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from engine.match import LogEntry, Result, State, Terms, Verdict
from engine.physics import Disc, PlayedShot
from tourney.competition.matches.tables import Match
from tourney.storage.columns import Base, Row, Stored, part_of

RoomKind = Literal["device", "program", "invited", "match"]
"""Who holds the seats: one browser, one caller of the API, whoever was invited, or a match's entries."""

RoomStatus = Literal["waiting", "playing", "finished", "closed"]
"""A `closed` room ended with no result of its own."""

OPEN = ("waiting", "playing")


class Room(Row):
    """One match on the simulated table. It belongs to no event, even when it plays an event's match."""

    __tablename__ = "rooms"

    kind: Mapped[RoomKind] = mapped_column(Text)
    status: Mapped[RoomStatus] = mapped_column(Text, index=True)
    match_id: Mapped[str | None] = part_of("matches")
    invitation: Mapped[str | None]
    """The key in the link that claims an empty seat."""
    terms: Mapped[Terms] = mapped_column(Stored(Terms))

    seq: Mapped[int] = mapped_column(default=0)
    state: Mapped[State] = mapped_column(Stored(State))
    discs: Mapped[tuple[Disc, ...]] = mapped_column(Stored(tuple[Disc, ...]))
    """With `seq` and `state`, a copy of the last move's."""
    turn_began_at: Mapped[datetime | None]
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    """When a server must next act by itself: play a bot's shot, or say that time has run out."""
    active_at: Mapped[datetime]

    can_count: Mapped[bool] = mapped_column(default=False)
    """Whether it may earn points and move ratings: every seat is a different person on their own device."""
    finished_at: Mapped[datetime | None] = mapped_column(index=True)
    result: Mapped[Result | None] = mapped_column(Stored(Result))
    rematch_id: Mapped[str | None]
    address_key: Mapped[str | None] = mapped_column(index=True)
    device_key: Mapped[str | None]
    """These two are digests of who opened it, kept to limit junk."""

    match: Mapped[Match | None] = relationship()
    seats: Mapped[list["Seat"]] = relationship(
        order_by="Seat.number", lazy="selectin", cascade="all, delete-orphan", passive_deletes=True
    )


class Seat(Base):
    __tablename__ = "seats"

    room_id: Mapped[str] = part_of("rooms", primary_key=True, index=False)
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    """In playing order. Its side is this modulo `Room.terms.sides`."""
    name: Mapped[str] = mapped_column(default="")
    """Empty for a bot, for someone who gave none, and in an event's match, which knows its own players."""
    bot: Mapped[str | None]
    holder: Mapped[str | None] = mapped_column(index=True)
    """The digest of the token that plays it."""
    taken: Mapped[bool] = mapped_column(default=False)
    """False with a `holder` while it is kept for a player who has not yet accepted a rematch."""
    profile_id: Mapped[str | None] = mapped_column(index=True)
    entry_id: Mapped[str | None]
    timeouts: Mapped[int] = mapped_column(default=0)
    """Turns in a row that ran out unplayed."""
    queens: Mapped[int] = mapped_column(default=0)
    slams: Mapped[int] = mapped_column(default=0)


class Ruled(Struct, frozen=True):
    entry: LogEntry
    ruling: Verdict


class RoomMove(Base):
    """Only ever appended. Move 0 is the toss, and each shot, timeout or departure after it is one more."""

    __tablename__ = "moves"
    __table_args__ = (UniqueConstraint("room_id", "client_id"),)

    room_id: Mapped[str] = part_of("rooms", primary_key=True, index=False)
    seq: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    client_id: Mapped[str | None]
    played: Mapped[PlayedShot | None] = mapped_column(Stored(PlayedShot))
    steps: Mapped[tuple[Ruled, ...]] = mapped_column(Stored(tuple[Ruled, ...]))
    """Its entry, then those that the server added as the umpire, such as the confirmation."""
    state: Mapped[State] = mapped_column(Stored(State))
    discs: Mapped[tuple[Disc, ...]] = mapped_column(Stored(tuple[Disc, ...]))
    """As the next player finds them."""
