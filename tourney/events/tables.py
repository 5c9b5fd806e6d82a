"""Events, tables, competitions and stages."""

import secrets
from datetime import date, datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from sqlalchemy import Select, UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from engine.rules import RULE_SETS
from engine.words import _
from tourney.events.colours import chooses_colours
from tourney.mirror.tables import Mirror
from tourney.storage.columns import InEvent, InOrganization, Linked, Stored, part_of
from tourney.storage.transaction import Tx
from tourney.text.money import Currency
from tourney.web.shapes import Input


class Event(InOrganization):
    __tablename__ = "events"

    name: Mapped[str]
    venue: Mapped[str] = mapped_column(default="")
    starts_on: Mapped[date | None]
    timezone: Mapped[str]
    currency: Mapped[str]
    currency_digits: Mapped[int]
    """The decimals of its stored amounts. Libraries change their minds about some currencies."""
    paper: Mapped[str] = mapped_column(default="A4")
    secret: Mapped[str] = mapped_column(default=lambda: secrets.token_hex(32))
    """Salts its digests and its first lots. It opens nothing."""
    printed_address: Mapped[str | None]
    """The server's address in the QR codes that were last printed."""
    is_rehearsal: Mapped[bool] = mapped_column(default=False)
    """A copy for bots to play. It has players of its own, is unlisted, and takes no entries."""
    created_at: Mapped[datetime]
    cancelled_at: Mapped[datetime | None]
    internet_address: Mapped[str | None]
    """Where phones outside the venue reach this server."""
    mirror_address: Mapped[str | None]
    """The hosted server that it is mirrored to."""
    mirrored_at: Mapped[datetime | None]
    """Set while this is only a mirror's copy: when the venue was last heard from."""

    tables: Mapped[list["Table"]] = relationship(order_by="Table.number", viewonly=True)
    competitions: Mapped[list["Competition"]] = relationship(order_by="Competition.number", viewonly=True)
    mirror: Mapped[Mirror | None] = relationship(viewonly=True)

    @property
    def moved_to(self) -> str | None:
        """The hosted server's address, once it has taken this event over."""
        is_taken = self.mirror_address and self.mirror and self.mirror.state == "taken_over"
        return self.mirror_address if is_taken else None

    @property
    def runs_here(self) -> bool:
        return not (self.mirrored_at or self.moved_to)

    def address_to_follow(self, local: str) -> str:
        """For public codes and team links."""
        return self.internet_address or self.mirror_address or local

    def address_to_enter(self, local: str) -> str:
        """A mirror takes no entries."""
        return self.internet_address or local

    @property
    def money(self) -> Currency:
        return Currency(self.currency, self.currency_digits)

    @property
    def player_pool(self) -> dict[str, str | None]:
        """The columns that mark the players whom it can know."""
        return {
            "organization_id": self.organization_id,
            "rehearsal_id": self.id if self.is_rehearsal else None,
        }


OF_THIS_SERVER = ("internet_address", "mirror_address", "mirrored_at")
"""An event's columns that do not move with it."""


class Table(Linked):
    """A physical board. Its private link is the umpire's slip."""

    __tablename__ = "tables"
    __table_args__ = (UniqueConstraint("event_id", "number"),)
    link_prefix = "t"

    number: Mapped[int]
    in_use: Mapped[bool] = mapped_column(default=True)
    pad_is_ready: Mapped[bool | None]
    """Whether its pad last said that it can rule with no network. None until one has been opened."""

    event: Mapped[Event] = relationship()

    def holder_name(self) -> str:
        return _("Umpire at table %(number)s", number=self.number)


Age = Annotated[int, Meta(ge=1, le=120)]
Quota = Annotated[int, Meta(ge=1, le=20_000)]
Category = Literal["women", "juniors", "veterans", "nations"]


class Eligibility(Input):
    """Who may enter, and which categories are also ranked. Ages are on `age_on`, or else the event's date.

    A junior is younger than `junior_under`, and a veteran at least `veteran_from`.
    """

    youngest: Age | None = None
    oldest: Age | None = None
    age_on: date | None = None
    sex: Literal["", "F", "M", "mixed"] = ""
    most_from_a_club: Quota | None = None
    most_from_a_nation: Quota | None = None
    asks_consent: bool = False
    categories: list[Category] = field(default_factory=list)
    junior_under: Age = 18
    veteran_from: Age = 50

    @property
    def needs(self) -> list[str]:
        """The details of a player that its entry form must ask for."""
        wanted = {
            "born_on": self.youngest or self.oldest or {"juniors", "veterans"} & set(self.categories),
            "sex": self.sex or "women" in self.categories,
            "nation": self.most_from_a_nation or "nations" in self.categories,
            "club": self.most_from_a_club,
            "consent": self.asks_consent,
        }
        return [detail for detail, is_wanted in wanted.items() if is_wanted]


class Published(Struct, array_like=True):
    """One row of a table that another program published."""

    entry: str
    points: int
    buchholz: int
    net: int
    scored: int


class Competition(InEvent):
    __tablename__ = "competitions"

    number: Mapped[int]
    name: Mapped[str]
    rules: Mapped[str]
    team_size: Mapped[int]
    fee: Mapped[int]
    """For new entries. Each entry keeps the fee that it entered at."""
    charges_each_player: Mapped[bool] = mapped_column(default=False)
    eligibility: Mapped[Eligibility] = mapped_column(Stored(Eligibility), default=Eligibility)
    keeps_its_table: Mapped[bool] = mapped_column(default=False)
    """It is over, and `published` is its table, until a result is entered here."""
    published: Mapped[list[Published] | None] = mapped_column(Stored(list[Published]), deferred=True)
    colours: Mapped[list[str]] = mapped_column(Stored(list[str]))
    """By side, for rules in which the organizer chooses them."""

    event: Mapped[Event] = relationship()
    stages: Mapped[list["Stage"]] = relationship(order_by="Stage.number", viewonly=True)

    def fee_for(self, players: int) -> int:
        return self.fee * (players if self.charges_each_player else 1)

    @property
    def chooses_colours(self) -> bool:
        return any(chooses_colours(RULE_SETS[stage.rules]) for stage in self.stages)


class Stage(InEvent):
    __tablename__ = "stages"
    __table_args__ = (UniqueConstraint("competition_id", "number"),)

    competition_id: Mapped[str] = part_of("competitions")
    number: Mapped[int]
    format: Mapped[str]
    format_options: Mapped[dict[str, Any]] = mapped_column(Stored())
    rules: Mapped[str]
    options: Mapped[dict[str, Any]] = mapped_column(Stored())
    match: Mapped[dict[str, Any]] = mapped_column(Stored())
    tie: Mapped[dict[str, Any] | None] = mapped_column(Stored())
    """Set when squads meet in team ties."""
    drawn_at: Mapped[datetime | None]
    """Once drawn, only the options for matches not yet started can change."""

    competition: Mapped[Competition] = relationship()


class OnlineStage(InEvent):
    """A stage whose matches are played in rooms, and never called to a table."""

    __tablename__ = "online_stages"
    __table_args__ = (UniqueConstraint("stage_id"),)

    stage_id: Mapped[str] = part_of("stages", index=False)


def online_stage_ids() -> Select[str]:
    """For `Match.stage_id.in_(…)`."""
    return select(OnlineStage.stage_id)


def is_online(tx: Tx, stage_id: str) -> bool:
    return tx.scalar(online_stage_ids().where(OnlineStage.stage_id == stage_id)) is not None
