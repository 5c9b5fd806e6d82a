"""The two ends of a mirror."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from tourney.storage.columns import InEvent, InOrganization, new_id, part_of

State = Literal["sending", "taken_over", "revoked", "diverged"]


class Mirror(InEvent):
    """At the venue. A mark names one state of the copy, and `number` counts them."""

    __tablename__ = "mirrors"

    address: Mapped[str]
    key: Mapped[str]
    state: Mapped[State] = mapped_column(Text, default="sending")
    number: Mapped[int] = mapped_column(default=0)
    mark: Mapped[str] = mapped_column(default="")
    next_mark: Mapped[str] = mapped_column(default=new_id)
    """Stored before it is sent, so that a push whose answer was lost is known again."""
    sends_all: Mapped[bool] = mapped_column(default=True)
    heard_at: Mapped[datetime | None]
    trouble: Mapped[str] = mapped_column(default="")


class MirrorKey(InOrganization):
    """On the hosted server. It writes the event that it was made for, or the first that it is used for."""

    __tablename__ = "mirror_keys"

    digest: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime]
    copy_id: Mapped[str | None] = part_of("events")
    number: Mapped[int] = mapped_column(default=0)
    mark: Mapped[str] = mapped_column(default="")
    origin: Mapped[str] = mapped_column(default="")
    """The same for events that come from one club's laptop, which share their players."""
    taken_at: Mapped[datetime | None]
