"""Which of the server's addresses other devices have reached."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from tourney.columns import Base


class ReachedAddress(Base):
    __tablename__ = "reached_addresses"

    address: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime]
