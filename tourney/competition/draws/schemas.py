"""What requests about draws hold, and what they are answered with."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from engine.formats import Downstream
from engine.match import Result
from tourney.competition.matches.tables import Status
from tourney.entries.schemas import MOST_ENTRIES
from tourney.web.shapes import Id, Input, Reason

Count = Annotated[int, Meta(ge=1, le=10**6)]
Lot = Annotated[int, Meta(ge=0, lt=2**31, description="The random seed. Drawn if absent")]
Ids = Annotated[list[Id], Meta(min_length=1, max_length=MOST_ENTRIES)]
Fingerprint = Annotated[Id, Meta(description="From a preview: refuse if the outcome would differ")]
DueStep = Literal["draw", "play", "playoff", "complete"]
Pairing = Annotated[list[Id | None], Meta(max_length=4)]


class DrawAdjustment(Input):
    """Either `swap` two entries, or `move` one `into` another heat."""

    swap: Annotated[list[Id], Meta(max_length=2)] = []
    move: Id | None = None
    into: Annotated[Id, Meta(description="A match, by its id or by its fixture's key")] | None = None


Adjustments = Annotated[list[DrawAdjustment], Meta(max_length=50, description="Made by hand, in this order")]


class NewDraw(Input):
    pairings: Annotated[list[Pairing], Meta(max_length=MOST_ENTRIES)] | None = None
    options: Annotated[
        dict[str, Any], Meta(max_length=20, description="Changes to the format's options")
    ] = {}
    lot: Lot | None = None
    paid_only: bool = False
    present_only: bool = False
    adjustments: Adjustments = []
    fingerprint: Fingerprint | None = None


class DrawnRound(Input):
    """Naming the round keeps a repeated request from reaching the one before."""

    stage: Count
    round: Count


class DrawChange(DrawAdjustment):
    """One change to a published draw: a `swap`, a `move`, late entries to `admit`, or the `wildcard`."""

    admit: Annotated[list[Id], Meta(max_length=MOST_ENTRIES)] = []
    wildcard: Id | None = None
    fingerprint: Fingerprint | None = None


class NewPlayoff(Input):
    entries: Annotated[Ids, Meta(description="The level entries, the winner first")]
    by_lot: Annotated[bool, Meta(description="Draw their order now")] = False
    stage: Count | None = None
    downstream: Downstream | None = None


class FixtureView(Struct):
    key: str
    name: str
    round: int
    status: Status
    entries: list[str | None]
    slots: list[str]
    """Where each side comes from, in words."""


class DrawView(Struct):
    """A draw, or the part of one that a request adds or changes. Byes are shown."""

    id: str | None
    stage: int
    lot: int
    seeds: list[str]
    fixtures: list[FixtureView]
    fingerprint: str


class DueView(Struct):
    step: DueStep
    stage: int
    round: int
    level: tuple[str, ...]
    """The entries that need a play-off or a lot."""


class PlanView(Struct):
    options: Mapping[str, object]
    summary: str
    rounds: tuple[tuple[int, ...], ...]
    qualifiers: int
    """How many are left where it stops for the next stage, or 0 if it ends in a final."""
    matches: int
    minutes: int
    recommended: bool
    current: bool
    """Whether the stage is drawn this way if no `options` are sent."""


class AffectedMatchView(Struct):
    id: str
    name: str
    stage: int
    before: list[str | None]
    after: list[str | None]


class CorrectionEffectView(Struct):
    """What a change does to later matches."""

    reseated: list[AffectedMatchView]
    started: list[AffectedMatchView]
    """These need `downstream`. Their `after` is what voiding would leave."""
    level: list[str]
    """Entries left level for the last place in a stage that is already drawn."""


class ResultVersionView(Struct):
    number: int
    result: Result
    author: str
    reason: str
    at: datetime


class CorrectedResult(Input):
    result: Annotated[
        Annotated[dict[str, Any], Meta(max_length=10)] | None,
        Meta(description="The fields of a `result` log entry, or null to have the match played again"),
    ]


class NewCorrection(CorrectedResult):
    reason: Reason
    downstream: Downstream | None = None
