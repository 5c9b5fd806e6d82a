"""What is sent and answered about events and competitions."""

from datetime import date
from typing import Annotated, Literal, Self

from msgspec import UNSET, Meta, Struct, UnsetType

from tourney.access.links import link_key
from tourney.events.colours import ColourKey
from tourney.events.stage_setup import Stages, setup_of
from tourney.events.tables import Competition, Event, Table
from tourney.web.shapes import Id, Input, Line, Money, Name, view_from
from tourney.web.urls import url

Paper = Literal["A4", "Letter"]
Colours = Annotated[list[ColourKey], Meta(min_length=4, max_length=4)]
TableCount = Annotated[int, Meta(ge=1, le=600)]
TeamSize = Annotated[int, Meta(ge=1, le=12)]


class NewEvent(Input):
    name: Name
    timezone: Id = "Asia/Kolkata"
    currency: Id = "INR"
    tables: TableCount = 1
    venue: Line = ""
    starts_on: date | None = None
    paper: Paper = "A4"


class EventChanges(Input):
    name: Name | UnsetType = UNSET
    timezone: Id | UnsetType = UNSET
    currency: Id | UnsetType = UNSET
    tables: TableCount | UnsetType = UNSET
    venue: Line | UnsetType = UNSET
    starts_on: date | UnsetType | None = UNSET
    paper: Paper | UnsetType = UNSET


class EventView(Struct):
    id: str
    url: str
    name: str
    venue: str
    starts_on: date | None
    timezone: str
    currency: str
    currency_digits: int
    """How many decimals its amounts have."""
    tables: int
    paper: str

    @classmethod
    def of(cls, event: Event, address: str) -> Self:
        return view_from(
            cls,
            event,
            url=event.address_to_follow(address) + url("event_page", event.id),
            tables=len(event.tables),
        )


class TableChanges(Input):
    in_use: bool


class TableView(Struct):
    id: str
    url: str
    number: int
    in_use: bool

    @classmethod
    def of(cls, table: Table, address: str) -> Self:
        return cls(
            table.id,
            table.event.address_to_follow(address) + url("table_page", table.id),
            table.number,
            table.in_use,
        )


class SlipView(Struct):
    table: str
    number: int
    url: str
    token: str
    """Lets its holder umpire at this table."""
    pad_is_ready: bool | None
    """Whether its pad last said that it can rule with no network. Null until one has been opened."""

    @classmethod
    def of(cls, table: Table, address: str) -> Self:
        key = link_key(table)
        return cls(table.id, table.number, address + url("slip_pad_page", key), key, table.pad_is_ready)


class NewCompetition(Input):
    name: Name
    rules: Id
    stages: Stages
    team_size: TeamSize | None = None
    fee: Money = 0
    colours: Colours | None = None


class CompetitionChanges(Input):
    name: Name | UnsetType = UNSET
    team_size: TeamSize | UnsetType = UNSET
    fee: Money | UnsetType = UNSET
    colours: Colours | UnsetType = UNSET
    stages: Stages | UnsetType = UNSET
    """All of them, in order, the drawn ones included."""


class CompetitionView(Struct):
    id: str
    url: str
    event: str
    name: str
    rules: str
    team_size: int
    fee: int
    colours: list[str] | None
    """By side, under rules in which the organizer chooses them."""
    stages: Stages

    @classmethod
    def of(cls, competition: Competition, address: str) -> Self:
        return view_from(
            cls,
            competition,
            url=competition.event.address_to_follow(address) + url("bracket_page", competition.id),
            event=competition.event_id,
            colours=competition.colours if competition.chooses_colours else None,
            stages=[setup_of(stage) for stage in competition.stages],
        )


class NewInternetAddress(Input):
    """Null or empty removes it."""

    address: Line | None = None
