"""What requests about profiles and ladders hold, and what they are answered with."""

from datetime import date, datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from engine.ratings import Outcome
from tourney.entries.schemas import MOST_ENTRIES
from tourney.web.shapes import SOME_TEXT, Id, Input, Name

LONGEST_NAME = 40

ProfileName = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, pattern=SOME_TEXT)]
LadderOrder = Literal["rating", "points"]


class NewProfile(Input):
    name: ProfileName
    public: bool = False


class ProfileChanges(Input):
    name: ProfileName | UnsetType = UNSET
    public: bool | UnsetType = UNSET


class NewPlayerClaim(Input):
    player: Id


class LadderSettings(Input):
    name: Name
    public: bool = False
    score_share: Annotated[bool, Meta(description="Rate by the share of the score, not by who won")] = False


class NewLadderSeeds(Input):
    count: Annotated[int, Meta(ge=1, le=MOST_ENTRIES, description="Seed only this many")] | None = None


class ProfileKeyView(Struct):
    """The key cannot be shown again."""

    id: str
    key: str
    link: str


class _Outcomes(Struct):
    matches: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, outcome: Outcome) -> None:
        self.matches += 1
        self.wins += outcome == "win"
        self.draws += outcome == "draw"
        self.losses += outcome == "loss"


class OpponentView(Struct):
    name: str
    profile: str | None = None
    """Only if it is public."""


class HeadToHeadView(_Outcomes, kw_only=True):
    opponent: OpponentView


class PastMatchView(Struct):
    url: str
    """Empty in a public record if its replay would name a private profile."""
    at: datetime
    day: date
    """At the venue, or in UTC for a room."""
    event: str | None
    opponents: list[OpponentView]
    outcome: Outcome
    points: int


class RatingPointView(Struct):
    day: date
    event: str | None
    rating: float
    deviation: float


class RatingView(Struct):
    ladder: str
    url: str | None
    rating: float
    deviation: float
    matches: int
    history: list[RatingPointView]
    start: float
    """The rating before that history: a newcomer's, or one brought from elsewhere."""


class ProfileView(_Outcomes, kw_only=True):
    id: str
    name: str
    public: bool
    queens: int
    slams: int
    points: int
    ratings: list[RatingView]
    head_to_head: list[HeadToHeadView]
    recent: list[PastMatchView]


class PlayerClaimView(Struct):
    player: str
    name: str
    organization: str
    profile_name: str
    at: datetime


class LadderRowView(Struct, kw_only=True):
    rank: int | None = None
    """None with no rating, in a list ordered by rating."""
    name: str
    club: str = ""
    player: str | None = None
    profile: str | None
    rating: float | None
    deviation: float | None
    rated_matches: int
    points: int | None = None


class LadderSummaryView(Struct):
    id: str
    name: str
    public: bool
    score_share: bool


class LadderView(LadderSummaryView):
    items: list[LadderRowView]


class LadderSeedView(Struct):
    entry: str
    name: str
    rating: float | None
    seed: int | None
