"""What is sent to set up the floor and to call matches."""

from datetime import date, datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from tourney.shapes import Id, Input, Name

ClockTime = Annotated[
    str, Meta(max_length=5, pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$", description="Such as 14:00")
]
_Minutes = Annotated[int, Meta(ge=0, le=1440)]
_RoundMinutes = Annotated[int, Meta(ge=1, le=1440)]
MOST_DAYS = 60


class PlayingBreak(Input):
    start: ClockTime
    end: ClockTime


class PlayingDay(Input):
    """Playing hours, in the venue's time. A day that closes before it opens runs past midnight."""

    date: date
    opens: ClockTime
    closes: ClockTime
    breaks: Annotated[list[PlayingBreak], Meta(max_length=10)] = []


class FloorSettingsChanges(Input):
    automatic: bool | UnsetType = UNSET
    rest_minutes: _Minutes | UnsetType = UNSET
    grace_minutes: _Minutes | UnsetType = UNSET
    round_minutes: _RoundMinutes | UnsetType | None = UNSET
    warning_minutes: _Minutes | UnsetType = UNSET
    players_score: bool | UnsetType = UNSET
    days: Annotated[list[PlayingDay], Meta(max_length=MOST_DAYS)] | UnsetType = UNSET


class NewCall(Input):
    """Without a `table`, any free one. `override` passes over rest, hours, rounds and "not before"."""

    table: Id | None = None
    override: bool = False


class NotBefore(Input):
    """Null lifts it."""

    at: Annotated[datetime, Meta(tz=True)] | None


class RoundClockAction(Input):
    action: Literal["start", "pause", "reset"]


class NewUmpire(Input):
    name: Name
    table: Id | None = None


class UmpireChanges(Input):
    table: Id | UnsetType | None = UNSET
    """Null gives them a break."""


class ForecastQuestion(Input):
    """What to compare formats for. Whatever is left out is as it stands in the event."""

    entries: Annotated[int, Meta(ge=2, le=4096)] | None = None
    tables: Annotated[int, Meta(ge=1, le=1000)] | None = None
    start: ClockTime | None = None
    done_by: ClockTime | None = None
