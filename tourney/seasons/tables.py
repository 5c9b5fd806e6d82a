"""Seasons, and the points that their competitions have given."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from engine.ratings import Scale
from tourney.events.tables import Competition
from tourney.storage.columns import InOrganization, Row, Stored, part_of

CountBy = Literal["pair", "player", "order"]
"""With `order`, as in SoL, a pair entered the other way round is another, and no rank is shared."""


class Score(Struct, array_like=True):
    entry: str
    place: int
    points: float


class Season(InOrganization):
    __tablename__ = "seasons"

    name: Mapped[str]
    scale: Mapped[Scale] = mapped_column(Text)
    points: Mapped[list[float]] = mapped_column(Stored(list[float]), default=list)
    drop_worst: Mapped[int] = mapped_column(default=0)
    count_best: Mapped[int | None]
    count_by: Mapped[CountBy] = mapped_column(Text)
    created_at: Mapped[datetime]

    parts: Mapped[list["SeasonCompetition"]] = relationship(
        cascade="all, delete-orphan", back_populates="season", passive_deletes=True
    )


class SeasonCompetition(Row):
    __tablename__ = "season_competitions"

    season_id: Mapped[str] = part_of("seasons")
    competition_id: Mapped[str] = part_of("competitions")
    weight: Mapped[float] = mapped_column(default=1.0)
    scores: Mapped[list[Score] | None] = mapped_column(Stored(list[Score]))
    """Once it is over, before the weight."""
    scored_for: Mapped[int | None]
    """The version of its event that they were worked out for. None while they are another program's."""

    season: Mapped[Season] = relationship(back_populates="parts")
    competition: Mapped[Competition] = relationship()
