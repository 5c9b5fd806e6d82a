"""What SoL calls our players, competitions and seasons, and a file that waits to be confirmed."""

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from tourney.storage.columns import InOrganization, Stored, part_of


class SolIdentity(InOrganization):
    __tablename__ = "sol_identities"
    __table_args__ = (UniqueConstraint("organization_id", "guid"),)

    guid: Mapped[str]
    player_id: Mapped[str | None] = part_of("players")
    competition_id: Mapped[str | None] = part_of("competitions")
    season_id: Mapped[str | None] = part_of("seasons")
    progress: Mapped[int] = mapped_column(default=0)
    """How far on an event was, or whether a player's name was real and not scrambled."""


class SolUpload(InOrganization):
    __tablename__ = "sol_uploads"

    body: Mapped[bytes] = mapped_column(Stored(bytes))
