"""What is sent to set up the floor and to call matches."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from tourney.floor.hours import ClockTime, PlayingDay
from tourney.web.shapes import Id, Input, Name

_Minutes = Annotated[int, Meta(ge=0, le=1440)]
_RoundMinutes = Annotated[int, Meta(ge=1, le=1440)]
MOST_DAYS = 60
MOST_ROUNDS = 9999


class FloorSettingsChanges(Input):
    automatic: bool | UnsetType = UNSET
    rest_minutes: _Minutes | UnsetType = UNSET
    grace_minutes: _Minutes | UnsetType = UNSET
    round_minutes: _RoundMinutes | UnsetType | None = UNSET
    warning_minutes: _Minutes | UnsetType = UNSET
    players_score: bool | UnsetType = UNSET
    days: Annotated[list[PlayingDay], Meta(max_length=MOST_DAYS)] | UnsetType = UNSET


class NewCall(Input):
    """Without a `table`, any free one. `override` passes over rest, hours, rounds and all set times."""

    table: Id | None = None
    override: bool = False


class NotBefore(Input):
    """Null lifts it."""

    at: Annotated[datetime, Meta(tz=True)] | None


class NewBooking(Input):
    """A time, a table or both."""

    at: Annotated[datetime, Meta(tz=True)] | None = None
    table: Id | None = None


class NewRoundBooking(Input):
    at: Annotated[datetime, Meta(tz=True)]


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
