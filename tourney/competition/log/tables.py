"""The match log, and entries that came too late for it."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from engine.match import LogEntry, State, Verdict
from tourney.storage.columns import Base, InEvent, Stored, part_of


class LogRow(Base):
    """Only ever appended. It keeps its ruling and the state after it, so that reading runs no rule."""

    __tablename__ = "log"
    __table_args__ = (UniqueConstraint("match_id", "client_id"),)

    match_id: Mapped[str] = part_of("matches", primary_key=True, index=False)
    seq: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    event_id: Mapped[str] = part_of("events")
    client_id: Mapped[str]
    digest: Mapped[str]
    """Of the entry as it was sent, to tell a repeat from a different entry with the same id."""
    entry: Mapped[LogEntry] = mapped_column(Stored(LogEntry))
    ruling: Mapped[Verdict] = mapped_column(Stored(Verdict))
    state: Mapped[State] = mapped_column(Stored(State))
    author: Mapped[str]
    by_organizer: Mapped[bool] = mapped_column(default=False)
    received_at: Mapped[datetime]


class LateLogEntry(InEvent):
    """Sent by a pad after its match was taken over or given a result. The organizer decides on it."""

    __tablename__ = "late_log_entries"
    __table_args__ = (UniqueConstraint("match_id", "client_id"),)

    match_id: Mapped[str] = part_of("matches", index=False)
    number: Mapped[int]
    client_id: Mapped[str]
    after: Mapped[int]
    entry: Mapped[LogEntry] = mapped_column(Stored(LogEntry))
    author: Mapped[str]
    settled_at: Mapped[datetime | None]
