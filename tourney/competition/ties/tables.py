"""Line-ups."""

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from tourney.storage.columns import InEvent, Stored, part_of


class LineUp(InEvent):
    """It names the entry rather than the side, so it stops counting if a correction re-seats the tie."""

    __tablename__ = "line_ups"
    __table_args__ = (UniqueConstraint("match_id", "entry_id"),)

    match_id: Mapped[str] = part_of("matches", index=False)
    entry_id: Mapped[str] = part_of("entries")
    rubbers: Mapped[list[list[str]]] = mapped_column(Stored(list[list[str]]))
    """For each rubber, the ids of its players."""
