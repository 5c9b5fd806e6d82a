"""Organizations, their accounts and tokens, each event's staff, and its history."""

from datetime import datetime

from sqlalchemy import Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from tourney.storage.columns import Base, InEvent, InOrganization, Row, Stored, part_of
from tourney.web.actor import Role


class Organization(Row):
    __tablename__ = "organizations"

    name: Mapped[str]
    created_at: Mapped[datetime]
    may_have_old_keys: Mapped[bool] = mapped_column(default=False)
    """It was restored where nothing could say what had been revoked since the backup."""


class Account(InOrganization):
    __tablename__ = "accounts"

    login: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    password_hash: Mapped[str]
    is_owner: Mapped[bool] = mapped_column(default=False)


class SignIn(InOrganization):
    __tablename__ = "sign_ins"

    account_id: Mapped[str] = part_of("accounts")
    digest: Mapped[str] = mapped_column(unique=True)
    device: Mapped[str] = mapped_column(default="")
    created_at: Mapped[datetime]
    expires_at: Mapped[datetime]


class Token(InOrganization):
    """Lets a program act as the organization's owner."""

    __tablename__ = "tokens"

    name: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime]


class Staff(InEvent):
    __tablename__ = "staff"
    __table_args__ = (UniqueConstraint("event_id", "account_id"),)

    account_id: Mapped[str] = part_of("accounts")
    role: Mapped[Role] = mapped_column(Text)


class HistoryLine(InEvent):
    """One line of an event's history."""

    __tablename__ = "history_lines"

    at: Mapped[datetime]
    author: Mapped[str]
    action: Mapped[str]
    """The name of an `Action`."""
    values: Mapped[dict[str, str | int]] = mapped_column(Stored(dict[str, str | int]))


class Invitation(InOrganization):
    """A link that works once: for a job at an event or, with neither, to become the first owner."""

    __tablename__ = "invitations"

    event_id: Mapped[str | None] = part_of("events")
    role: Mapped[Role | None] = mapped_column(Text)
    name: Mapped[str] = mapped_column(default="")
    """Whom it was meant for."""
    digest: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]


class PasswordAttempts(Row):
    """Passwords tried since the last right one. The id is a digest of the login."""

    __tablename__ = "password_attempts"

    count: Mapped[int]
    last_at: Mapped[datetime | None] = mapped_column(index=True)


class ReachedAddress(Base):
    """One of the server's addresses that another device has got through to."""

    __tablename__ = "reached_addresses"

    address: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime]
