"""The floor as the API shows it."""

from datetime import datetime
from typing import Self

from msgspec import Struct

from tourney.floor.lineup import AtTable, Queued
from tourney.floor.outlook import Outlook
from tourney.floor.tables import Umpire
from tourney.matches.tables import Match


class CallView(Struct):
    match: str
    table: str | None
    table_number: int | None
    called_at: datetime | None

    @classmethod
    def of(cls, match: Match) -> Self:
        table = match.table
        return cls(match.id, table.id if table else None, table.number if table else None, match.called_at)


class PresentCall(CallView):
    grace_ends_at: datetime | None

    @classmethod
    def at(cls, place: AtTable, match: Match) -> Self:
        return cls(match.id, place.table.id, place.table.number, match.called_at, place.grace_ends)


class WaitView(Struct):
    reason: str
    text: str
    players: tuple[str, ...]
    matches: tuple[str, ...]
    until: datetime | None
    can_override: bool


class QueueItem(Struct):
    """Either a free `table` is on offer, or there is a `wait`."""

    match: str
    table: str | None
    wait: WaitView | None
    expected: datetime | None

    @classmethod
    def of(cls, one: Queued) -> Self:
        wait = one.wait
        why = (
            WaitView(wait.reason, one.why, wait.people, wait.matches, wait.until, one.can_override)
            if wait
            else None
        )
        return cls(one.card.id, one.table.id if one.table else None, why, one.expected)


class ForecastView(Struct):
    """The times are null with nothing left to play, or no table in use."""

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
