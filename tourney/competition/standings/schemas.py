"""What is answered about standings."""

from msgspec import Struct

from engine.formats import Meeting
from tourney.entries.names import names_its_players
from tourney.entries.tables import LEFT, Status


class StandingView(Struct, kw_only=True, omit_defaults=True):
    """The figures from `played` on are there where they apply. Level entries share a rank."""

    entry: str
    rank: int
    name: str
    players: list[str]
    status: Status
    group: int | None = None
    never_came: bool = False
    """It was absent from all its matches."""
    goes_on: bool | None = None
    """In a stage's table, once the next stage is drawn: whether it is in that."""
    separated_by: str | None = None
    separation: str | None = None
    """The tie-break that put it below the row above, as a sentence."""
    played: float | None = None
    wins: float | None = None
    draws: float | None = None
    losses: float | None = None
    points: float | None = None
    rubbers: float | None = None
    buchholz: float | None = None
    median_buchholz: float | None = None
    sonneborn_berger: float | None = None
    net: float | None = None
    scored: float | None = None
    left: float | None = None
    other_figures: dict[str, float] = {}
    """Those of a format that are not named above."""

    @property
    def may_have_prize(self) -> bool:
        return self.status not in LEFT and not self.never_came

    @property
    def names_its_players(self) -> bool:
        return names_its_players(self.name, self.players)

    def __getitem__(self, column: str) -> float | None:
        return getattr(self, column) if column in NAMED_FIGURES else self.other_figures.get(column)


NAMED_FIGURES = frozenset(StandingView.__struct_fields__)


class StandingsView(Struct):
    items: list[StandingView]
    final: bool
    """Whether the whole competition is over."""


class GroupStandingsView(Struct):
    group: int
    """From 1, or 0 in a stage without groups."""
    name: str
    rows: list[StandingView]
    above_line: int | None
    """The rows above the qualifying line. One that has left, or whose `goes_on` is false, takes no place."""
    cross: list[list[list[Meeting]]] | None
    """In a round robin: for each row against each row, their matches as the first saw them.

    A team tie is scored in rubbers.
    """
    notes: list[str] = []
    """Why a figure may differ from what the results add up to."""


class StageStandingsView(Struct):
    stage: int
    rounds: int
    """How many have been drawn."""
    columns: dict[str, str]
    """The figures of a row with their headings, in order."""
    qualify: int | None
    groups: list[GroupStandingsView]
