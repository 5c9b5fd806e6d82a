"""Which events are rehearsals."""

from typing import Literal

from sqlalchemy import Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from tourney.storage.columns import InEvent

Pace = Literal["paused", "real", "quick", "flat_out"]


class Rehearsal(InEvent):
    __tablename__ = "rehearsals"
    __table_args__ = (UniqueConstraint("event_id"),)

    seed: Mapped[int]
    pace: Mapped[Pace] = mapped_column(Text)
