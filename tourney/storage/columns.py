"""The column types and row kinds that every feature's tables are made of."""

import secrets
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import product
from typing import Any, ClassVar

import msgspec
from sqlalchemy import BigInteger, DateTime, Dialect, ForeignKey, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from engine.refusals import NotNow
from engine.words import _

# No 0, 1, l or o, so that a printed link can be typed.
_LETTER_OF_BYTE = b"23456789abcdefghijkmnpqrstuvwxyz" * 8


def new_id() -> str:
    """Sixty random bits, so that links survive moving an event to another database."""
    return secrets.token_bytes(12).translate(_LETTER_OF_BYTE).decode()


def ids_in_a_row() -> Iterator[str]:
    """Ids that sort together, so that many new rows change few pages of an index. They can be guessed."""
    while True:
        start = new_id()[:9]
        for end in product(_LETTER_OF_BYTE[:32].decode(), repeat=3):
            yield start + "".join(end)


def new_link_code() -> str:
    return secrets.token_bytes(16).translate(_LETTER_OF_BYTE).decode()


class Moment(TypeDecorator[datetime]):
    """A time, stored in UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.replace(tzinfo=UTC)


class Stored(TypeDecorator[Any]):
    """Any msgspec shape, as the JSON text `[version, value]`. Edits in place are not seen: assign anew.

    To change a shape, add to `upgrades` a function from the last version's plain data to the new one's.
    """

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any = Any, upgrades: tuple[Callable[[Any], Any], ...] = ()) -> None:
        super().__init__()
        self.shape = shape
        self.upgrades = upgrades
        self._version = len(upgrades) + 1
        self._opening = f"[{self._version},"
        self._decoder = msgspec.json.Decoder(tuple[int, shape])

    def process_bind_param(self, value: object, dialect: Dialect) -> str | None:
        return None if value is None else msgspec.json.encode((self._version, value)).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        if value is None:
            return None
        if value.startswith(self._opening):
            return self._decoder.decode(value)[1]
        version, plain = msgspec.json.decode(value, type=tuple[int, Any])
        if version > self._version:
            raise NotNow(
                _("This database was made by a newer Tourney. Upgrade Tourney to open it; it is unchanged.")
            )
        for upgrade in self.upgrades[version - 1 :]:
            plain = upgrade(plain)
        return msgspec.convert(plain, self.shape)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[type, Any]] = {str: Text, int: BigInteger, datetime: Moment}


class Row(Base):
    __abstract__ = True

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id, sort_order=-2)


def part_of(table: str, **options: Any) -> Any:
    """A column that names the row this one belongs to, and goes when that row goes."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), **{"index": True, **options})


def pointing_at(table: str) -> Any:
    """A column that names another row, and is emptied when that row goes."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)


class InOrganization(Row):
    __abstract__ = True

    organization_id: Mapped[str] = part_of("organizations", sort_order=-1)


class InEvent(Row):
    """Naming the event on each of its rows lets one rule guard them all, and one query export them."""

    __abstract__ = True

    event_id: Mapped[str] = part_of("events", sort_order=-1)


class Version(Base):
    """How many times a topic, such as one event, has changed."""

    __tablename__ = "versions"

    topic: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int]


class Mark(Base):
    """See `marks`."""

    __tablename__ = "marks"

    key: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int]


class Changed(Base):
    """See `watching`."""

    __tablename__ = "changed_rows"

    id: Mapped[str] = mapped_column(primary_key=True)
    watcher: Mapped[str]
    """An event's id."""
    table_name: Mapped[str]
    key: Mapped[str]
    """The row's primary key, with a space between its parts."""


class Linked(InEvent):
    """A row with a private link. Each has a random code, so that none can be worked out from another."""

    __abstract__ = True
    link_prefix: ClassVar[str]

    link_code: Mapped[str] = mapped_column(default=new_link_code)

    def holder_name(self) -> str:
        """What the history calls whoever uses this link."""
        raise NotImplementedError
