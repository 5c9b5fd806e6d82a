"""What a draw keeps besides its matches."""

from typing import Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from engine.formats import Entrant, Fixture
from tourney.storage.columns import InEvent, Stored, part_of

Need = Literal["paid", "present"]
LeftOut = dict[str, tuple[Need, ...]]
"""Entries that a draw passed over, each with what it lacked. Once it has that, it is a late entry."""
_LEFT_OUT = Stored(LeftOut, (lambda entries: dict.fromkeys(entries, ("paid", "present")),))


class Draw(InEvent):
    """A stage's field as it was drawn. Seeds changed later do not reach it."""

    __tablename__ = "draws"

    stage_id: Mapped[str] = part_of("stages", unique=True)
    lot: Mapped[int]
    entrants: Mapped[tuple[Entrant, ...]] = mapped_column(Stored(tuple[Entrant, ...]))
    first_field: Mapped[int]
    """How many entries its first draw took, which fixes the number of rounds."""
    left_out: Mapped[LeftOut] = mapped_column(_LEFT_OUT, default=dict)
    playoffs: Mapped[tuple[tuple[str, ...], ...]] = mapped_column(
        Stored(tuple[tuple[str, ...], ...]), default=()
    )


class Feed(InEvent):
    """One fixture's result helps to fill another. With these, a result finds what follows it by index."""

    __tablename__ = "feeds"
    __table_args__ = (Index(None, "stage_id", "feeder"),)

    stage_id: Mapped[str] = part_of("stages", index=False)
    feeder: Mapped[str]
    key: Mapped[str]


class TakenBack(InEvent):
    """The last draw that was taken back in a competition, until it is restored or another is made."""

    __tablename__ = "taken_back"

    competition_id: Mapped[str] = part_of("competitions", unique=True)
    stage_id: Mapped[str] = part_of("stages")
    round: Mapped[int]
    lot: Mapped[int]
    entrants: Mapped[tuple[Entrant, ...]] = mapped_column(Stored(tuple[Entrant, ...]))
    left_out: Mapped[LeftOut] = mapped_column(_LEFT_OUT, default=dict)
    fixtures: Mapped[list[Fixture]] = mapped_column(Stored(list[Fixture]))
