"""SoL's records, as far as we use them. A reference is a position in a list, from 1."""

import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Text = Annotated[str, Meta(max_length=300, pattern=r"^[^\x00]*$")]
Reference = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0, le=10**6)]
Figure = Annotated[int, Meta(ge=-(10**6), le=10**6)]


class Record(Struct, omit_defaults=True, gc=False):
    pass


class Club(Record):
    description: Text


class Championship(Record):
    description: Text
    guid: Text = ""
    club: Reference | None = None
    prizes: Literal["asis", "fixed", "fixed40", "millesimal", "centesimal"] = "fixed"
    skipworstprizes: Count = 0
    playersperteam: Count = 1
    trainingboards: Count | None = None


class Person(Record):
    firstname: Text
    lastname: Text
    guid: Text = ""
    nickname: Text = ""
    sex: Text | None = None
    birthdate: datetime.date | None = None
    nationality: Text | None = None
    email: Text | None = None
    phone: Text | None = None
    club: Reference | None = None
    agreedprivacy: Text | None = None
    merged: list[Any] = []

    @property
    def name(self) -> str:
        return " ".join(f"{self.firstname} {self.lastname}".split())[:120]


class Rating(Record):
    level: int | str = "1"


class Rate(Record):
    rating: Reference
    player: Reference
    date: datetime.date
    rate: Count
    deviation: Count | None = None


class Header(Struct, omit_defaults=True):
    players: list[Person]
    clubs: list[Club] = []
    championships: list[Championship] = []
    ratings: list[Rating] = []
    rates: list[Rate] = []
    users: list[Any] | None = None
    """Old files have none, and scramble no name."""


class Competitor(Record):
    players: Annotated[list[Reference], Meta(min_length=1, max_length=4)]
    points: Figure = 0
    bucholz: Figure = 0
    netscore: Figure = 0
    totscore: Figure = 0
    prize: Text | float = "0"
    retired: bool = False


class Board(Record):
    number: Count = 0
    coins1: Count | None = None
    coins2: Count | None = None
    queen: Text | int | None = None


class Meeting(Record):
    """A match. With no `competitor2` it is a bye."""

    turn: Annotated[int, Meta(ge=1, le=1000)]
    competitor1: Reference
    competitor2: Annotated[int, Meta(ge=0)] | None = 0
    """SoL wants the null of a bye written out, so that is not the default."""
    board: Count = 0
    score1: Count = 0
    score2: Count = 0
    score1_2: Count = 0
    score2_2: Count = 0
    score1_3: Count = 0
    score2_3: Count = 0
    final: bool = False
    boards: list[Board] = []

    @property
    def games(self) -> tuple[tuple[int, int], ...]:
        """0–0 means not played."""
        scores = ((self.score1, self.score2), (self.score1_2, self.score2_2), (self.score1_3, self.score2_3))
        return tuple(filter(any, scores))


class Tourney(Struct, omit_defaults=True):
    description: Text
    date: datetime.date
    championship: Reference
    guid: Text = ""
    location: Text | None = None
    prized: bool = False
    system: Literal["swiss", "roundrobin", "knockout"] = "swiss"
    couplings: Text = "serial"
    currentturn: Count = 0
    rankedturn: Count = 0
    phantomscore: Annotated[int, Meta(ge=0, le=1000)] = 25
    retirements: Literal["none", "trend", "trend70"] = "none"
    delaycompatriotpairing: Count = 0
    finals: Annotated[int, Meta(ge=0, le=2)] | None = 0
    finalturns: bool = False
    finalkind: Literal["simple", "bestof3"] = "simple"
    matcheskind: Literal["simple", "bestof3"] = "simple"
    competitors: Annotated[list[Competitor], Meta(max_length=20_000)] = []
    matches: list[Meeting] = []

    @property
    def progress(self) -> int:
        """It only grows as the event goes on."""
        return (
            10**9 * self.prized
            + sum(1 + len(one.games) for one in self.matches) * 1000
            + len(self.competitors)
        )


class SolFile(Struct):
    header: Header
    tourneys: list[Tourney]
