"""Players, and the entries they make up."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tourney.access.links import Linked
from tourney.columns import InEvent, InOrganization, part_of
from tourney.events.tables import Competition

Status = Literal["accepted", "pending", "waiting", "withdrawn", "disqualified"]


class Player(InOrganization):
    __tablename__ = "players"

    name: Mapped[str]
    club: Mapped[str] = mapped_column(default="")
    phone: Mapped[str] = mapped_column(default="")
    email: Mapped[str] = mapped_column(default="")


class Entry(Linked):
    """A player, a pair or a squad in one competition. Its private link shows its status."""

    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("competition_id", "number"),)
    link_prefix = "e"

    competition_id: Mapped[str] = part_of("competitions")
    number: Mapped[int]
    """In order of arrival, from 1."""
    name: Mapped[str]
    """What everything shows. An entry given no name is called after its players."""
    seed: Mapped[int | None]
    status: Mapped[Status] = mapped_column(Text, default="accepted")
    created_at: Mapped[datetime]
    checked_in_at: Mapped[datetime | None]
    left_at: Mapped[datetime | None]
    """When it withdrew or was disqualified."""

    competition: Mapped[Competition] = relationship()
    members: Mapped[list["Member"]] = relationship(
        order_by="Member.number", lazy="selectin", cascade="all, delete-orphan"
    )

    @property
    def players(self) -> list[Player]:
        return [member.player for member in self.members]

    def holder_name(self) -> str:
        return self.name


class Member(InEvent):
    __tablename__ = "members"

    entry_id: Mapped[str] = part_of("entries")
    player_id: Mapped[str] = part_of("players")
    number: Mapped[int]

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)
