"""What is sent and answered about events and competitions."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct

from tourney.events.colours import ColourKey
from tourney.events.tables import Competition, Event
from tourney.shapes import Id, Input, Line, Money, Name

TableCount = Annotated[int, Meta(ge=1, le=600)]
TeamSize = Annotated[int, Meta(ge=1, le=12)]
StagePlan = dict[str, Any]
"""`format`, that format's options beside it, and optionally `rules`, `options`, `match` and `tie`."""


class NewEvent(Input):
    name: Name
    timezone: Id = "Asia/Kolkata"
    currency: Id = "INR"
    tables: TableCount = 1
    venue: Line = ""
    starts_on: date | None = None
    paper: Literal["A4", "Letter"] = "A4"


class EventView(Struct):
    id: str
    url: str
    name: str
    venue: str
    starts_on: date | None
    timezone: str
    currency: str
    tables: int
    paper: str

    @classmethod
    def of(cls, event: Event, address: str) -> Self:
        return cls(
            event.id,
            f"{address}/e/{event.id}",
            event.name,
            event.venue,
            event.starts_on,
            event.timezone,
            event.currency,
            len(event.tables),
            event.paper,
        )


class NewCompetition(Input):
    name: Name
    rules: Id
    stages: Annotated[list[StagePlan], Meta(min_length=1, max_length=8)]
    team_size: TeamSize | None = None
    fee: Money = 0
    colours: Annotated[list[ColourKey], Meta(min_length=4, max_length=4)] | None = None


class CompetitionView(Struct):
    id: str
    url: str
    event: str
    name: str
    rules: str
    team_size: int
    fee: int
    colours: list[str]
    stages: list[StagePlan]

    @classmethod
    def of(cls, competition: Competition, address: str) -> Self:
        stages = [
            {"format": one.format, **one.format_options, "rules": one.rules}
            | {"options": one.options, "match": one.match, "tie": one.tie}
            for one in competition.stages
        ]
        return cls(
            competition.id,
            f"{address}/c/{competition.id}",
            competition.event_id,
            competition.name,
            competition.rules,
            competition.team_size,
            competition.fee,
            competition.colours,
            stages,
        )
