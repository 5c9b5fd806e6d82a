"""Results that players have entered for their own table."""

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from engine.match import entries
from tourney.storage.columns import InEvent, Stored, part_of


class ResultProposal(InEvent):
    """It counts for nothing until an opponent confirms it. A side's newer one replaces it, with a new id."""

    __tablename__ = "proposals"
    __table_args__ = (UniqueConstraint("match_id", "entry_id"),)

    match_id: Mapped[str] = part_of("matches", index=False)
    entry_id: Mapped[str] = part_of("entries")
    number: Mapped[int]
    """Of a match's, the highest is the one that can be confirmed."""
    seated: Mapped[list[str | None]] = mapped_column(Stored(list[str | None]))
    """The match's entries by side, as a correction may change them."""
    seq: Mapped[int]
    """The match's, when it was made. Any later entry in the log ends it."""
    typed: Mapped[entries.Result | None] = mapped_column(Stored(entries.Result))
    """None where it is the result of the boards that they entered."""
