"""What a draw keeps besides its matches."""

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from engine.formats import Entrant, Fixture
from tourney.storage.columns import InEvent, Stored, part_of


class Draw(InEvent):
    """A stage's field as it was drawn. Seeds changed later do not reach it."""

    __tablename__ = "draws"

    stage_id: Mapped[str] = part_of("stages", unique=True)
    lot: Mapped[int]
    entrants: Mapped[tuple[Entrant, ...]] = mapped_column(Stored(tuple[Entrant, ...]))
    first_field: Mapped[int]
    """How many entries its first draw took, which fixes the number of rounds."""
    left_out: Mapped[tuple[str, ...]] = mapped_column(Stored(tuple[str, ...]), default=())
    """Entries passed over as unpaid or absent. They join only when the organizer adds them."""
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
    left_out: Mapped[tuple[str, ...]] = mapped_column(Stored(tuple[str, ...]), default=())
    fixtures: Mapped[list[Fixture]] = mapped_column(Stored(list[Fixture]))
