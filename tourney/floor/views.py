"""The floor as the API shows it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Self

from msgspec import Struct

from engine.floor import WaitReason
from tourney.competition.matches.tables import Match
from tourney.floor.calls import grace_ends
from tourney.floor.forecasts.expected import Outlook
from tourney.floor.overview import Queued
from tourney.floor.round_clock import RoundClock
from tourney.floor.settings import settings_of
from tourney.floor.tables import Booking, Umpire
from tourney.storage.transaction import Tx


class CallView(Struct):
    match: str
    table: str
    table_number: int
    called_at: datetime | None
    grace_ends_at: datetime | None
    """Null once the match has started."""


def call_views(tx: Tx, matches: Sequence[Match]) -> list[CallView]:
    """For those of one event's matches that are on a table, in the tables' order."""
    grace = settings_of(tx, matches[0].event_id).grace_minutes if matches else 0
    views = [
        CallView(match.id, match.table.id, match.table.number, match.called_at, grace_ends(match, grace))
        for match in matches
        if match.table
    ]
    return sorted(views, key=lambda view: view.table_number)


class RoundClockView(Struct):
    """It has `ends_at` and `warns_at` while it runs, and otherwise `seconds_left`."""

    started: bool
    ends_at: datetime | None
    warns_at: datetime | None
    seconds_left: float | None

    @classmethod
    def of(cls, clock: RoundClock) -> Self:
        ends_at, warns_at = (
            None if ms is None else datetime.fromtimestamp(ms / 1000, UTC)
            for ms in (clock.ends_at, clock.warns_at)
        )
        return cls(clock.started, ends_at, warns_at, None if clock.left is None else clock.left / 1000)


class WaitView(Struct):
    reason: WaitReason
    text: str
    players: tuple[str, ...]
    matches: tuple[str, ...]
    until: datetime | None
    can_override: bool


class QueuedMatchView(Struct):
    """Either a free `table` is on offer, or there is a `wait`."""

    match: str
    table: str | None
    wait: WaitView | None
    expected_at: datetime | None
    fixed_at: datetime | None
    fixed_table: str | None

    @classmethod
    def of(cls, one: Queued) -> Self:
        wait = one.wait
        why = (
            WaitView(wait.reason, one.why, wait.people, wait.matches, wait.until, one.can_override)
            if wait
            else None
        )
        offered, fixed = (table.id if table else None for table in (one.table, one.fixed.table))
        return cls(one.card.id, offered, why, one.expected, one.fixed.at, fixed)


class BookingView(Struct):
    """With no `match`, the whole round is fixed."""

    stage: str
    round: int
    match: str | None
    at: datetime | None
    table: str | None

    @classmethod
    def of(cls, booking: Booking) -> Self:
        at = booking.at.astimezone(UTC) if booking.at else None
        return cls(booking.stage_id, booking.round, booking.match_id, at, booking.table_id)


class ForecastView(Struct):
    """The times are null with nothing left to play, or no table in use. `measured` counts real lengths."""

    matches: int
    measured: int
    likely: datetime | None = None
    early: datetime | None = None
    late: datetime | None = None
    starts: dict[str, datetime] = {}

    @classmethod
    def of(cls, seen: Outlook) -> Self:
        if seen.end is None:
            return cls(seen.matches, seen.measured)
        # Matches that are not drawn yet have a path for an id.
        starts = {id: at for id, at in seen.starts.items() if "/" not in id}
        return cls(seen.matches, seen.measured, seen.end.likely, seen.end.early, seen.end.late, starts)


class UmpireView(Struct):
    id: str
    name: str
    table: str | None

    @classmethod
    def of(cls, umpire: Umpire) -> Self:
        return cls(umpire.id, umpire.name, umpire.table_id)
