"""What is sent and answered about seasons."""

import datetime
from typing import Annotated

from msgspec import Meta, Struct, field

from engine.ratings import Scale
from tourney.seasons.tables import CountBy
from tourney.web.shapes import Id, Input, Name

Count = Annotated[int, Meta(ge=0, le=1000)]


class NewSeason(Input):
    """`points` is the `typed` scale, from first place. `competitions` gives each one's weight, by its id."""

    name: Name
    scale: Scale = "fixed"
    points: Annotated[list[Annotated[float, Meta(ge=0, le=10**6)]], Meta(max_length=5000)] = field(
        default_factory=list
    )
    drop_worst: Count = 0
    count_best: Annotated[int, Meta(ge=1, le=1000)] | None = None
    count_by: CountBy = "pair"
    competitions: Annotated[dict[Id, Annotated[float, Meta(gt=0, le=100)]], Meta(max_length=1000)] = field(
        default_factory=dict
    )


class SeasonView(Struct):
    id: str
    url: str
    name: str
    scale: Scale
    points: list[float]
    drop_worst: int
    count_best: int | None
    count_by: CountBy
    competitions: dict[str, float]


class SeasonEventView(Struct):
    competition: str
    name: str
    date: datetime.date | None
    weight: float
    is_over: bool


class SeasonPlayerView(Struct):
    id: str
    name: str
    club: str
    nation: str


class SeasonResultView(Struct):
    competition: str
    place: int
    points: float
    dropped: bool


class SeasonRowView(Struct):
    rank: int
    players: list[SeasonPlayerView]
    total: float
    results: dict[str, SeasonResultView]
    """By competition."""
    separation: str = ""
    """Why it is below the row above, which has the same total."""


class SeasonGroupView(Struct):
    rank: int
    name: str
    total: float
    players: int


class SeasonTableView(Struct):
    items: list[SeasonRowView]
    events: list[SeasonEventView]
    clubs: list[SeasonGroupView]
    nations: list[SeasonGroupView]


class NewSeasonSeeds(Input):
    """`season` is a season's id, or `rating` for the ratings that a sheet gave."""

    season: Id
    count: Annotated[int, Meta(ge=1, le=20_000)] | None = None


class PlayerEventView(Struct):
    competition: str
    name: str
    date: datetime.date | None
    partners: list[str]
    place: int | None
    entries: int


class RivalView(Struct):
    id: str
    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0


class CareerView(Struct):
    player: SeasonPlayerView
    rating: int | None
    events: list[PlayerEventView]
    head_to_head: list[RivalView]
