"""Profiles, the players they have claimed, and organizations' ladders. No rating or total is stored."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tourney.entries.tables import Player
from tourney.storage.columns import Base, InOrganization, Row, part_of


class Profile(Row):
    """A person's own. It belongs to no organization, so it stays behind when an event moves."""

    __tablename__ = "profiles"

    name: Mapped[str]
    is_public: Mapped[bool]
    digest: Mapped[str] = mapped_column(unique=True)
    """Of the key that its cookie and its private link hold."""
    created_at: Mapped[datetime]
    address_key: Mapped[str | None] = mapped_column(index=True)
    """A digest, kept for a short while to limit junk."""


class PlayerClaim(Base):
    """Says that one of an organization's players is the person behind a profile."""

    __tablename__ = "player_claims"

    player_id: Mapped[str] = part_of("players", primary_key=True, index=False)
    profile_id: Mapped[str] = part_of("profiles")
    at: Mapped[datetime]

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)
    profile: Mapped[Profile] = relationship(lazy="joined", innerjoin=True)


class ClubLadder(InOrganization):
    """With this row, an organization rates the singles of its real events."""

    __tablename__ = "club_ladders"
    __table_args__ = (UniqueConstraint("organization_id"),)

    name: Mapped[str]
    is_public: Mapped[bool]
    score_share: Mapped[bool] = mapped_column(default=False)
    """Whether a match counts as each side's share of the points, and not as a win, a draw or a loss."""
