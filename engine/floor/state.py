"""The hall at one moment, as plain data. Every time carries its zone."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from msgspec import Struct

from engine.refusals import Impossible
from engine.words import _

Span = tuple[datetime, datetime]


class Round(NamedTuple):
    """A barrier: no match of a round is called until the earlier rounds of its series are complete."""

    series: str
    number: int


class Pending(Struct, frozen=True):
    """A match that is still to be played, or to be finished.

    `minutes` is its time limit if it is `timed`, and otherwise its expected length. `after` names the
    matches that send it players; one that is not on the floor counts as finished. Matches of one `kind`
    are taken to last alike. For a round that is not paired yet, any pairing of the real `people` lets the
    forecast allow for their rest. A match may be fixed to start `at` a time, to a `table`, or to both.
    """

    id: str
    minutes: float
    people: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    round: Round | None = None
    not_before: datetime | None = None
    kind: str = ""
    timed: bool = False
    at: datetime | None = None
    table: str | None = None

    def __post_init__(self) -> None:
        if not 0 < self.minutes <= 24 * 60:
            raise Impossible(_("A match must last more than no time, and at most a day."), "minutes")


class Playing(Struct, frozen=True):
    """A match that has held its people, and its table if it has one, `since` it was called."""

    match: Pending
    table: str | None
    since: datetime


class Floor(Struct, frozen=True, kw_only=True):
    """The `pending` matches are called in the order given, as far as each can go.

    `rest` and `changeover` (from a call to the first stroke) are in minutes.
    A match may start at any moment of the `hours`, and runs on into a break; no hours means always open.
    `last_finish` and `visits` (the tables played at, oldest first) are by person. `durations` holds the
    real minutes from call to result, by kind. Where `pending` is only the matches that are ready, `ahead`
    has all that are still to be called, so that the queue can work round those that are fixed.
    """

    now: datetime
    tables: Sequence[str]
    pending: Sequence[Pending] = ()
    playing: Sequence[Playing] = ()
    out_of_use: frozenset[str] = frozenset()
    hours: Sequence[Span] = ()
    rest: float = 0
    changeover: float = 0
    last_finish: Mapping[str, datetime] = {}
    visits: Mapping[str, Sequence[str]] = {}
    durations: Mapping[str, Sequence[float]] = {}
    ahead: Sequence[Pending] = ()

    def in_use(self) -> list[str]:
        return [table for table in self.tables if table not in self.out_of_use]

    def free_tables(self) -> list[str]:
        taken = {playing.table for playing in self.playing}
        return [table for table in self.in_use() if table not in taken]

    def unfinished(self) -> list[Pending]:
        return [*(playing.match for playing in self.playing), *self.pending]

    def opens(self) -> datetime | None:
        """The first moment from now at which a match may start, or None once the last day is over."""
        if not self.hours:
            return self.now
        return min((max(start, self.now) for start, end in self.hours if self.now < end), default=None)


def daily_hours(
    days: Iterable[date], opens: time, closes: time, zone: tzinfo, breaks: Iterable[tuple[time, time]] = ()
) -> list[Span]:
    """The playing hours of each day at the venue, less the breaks, in UTC. A day may run past midnight."""
    pauses = list(breaks)
    spans: list[Span] = []
    for day in sorted(days):
        start = datetime.combine(day, opens, zone)
        end = _next(closes, start + timedelta.resolution)
        for pause, resume in sorted((_next(pause, start), resume) for pause, resume in pauses):
            spans.append((start, min(pause, end)))
            start = max(start, _next(resume, pause))
        spans.append((start, end))
    return [(start.astimezone(UTC), end.astimezone(UTC)) for start, end in spans if start < end]


def _next(clock: time, moment: datetime) -> datetime:
    """The first time from `moment` that the venue's clock shows `clock`."""
    same_day = datetime.combine(moment.date(), clock, moment.tzinfo)
    return same_day if same_day >= moment else same_day + timedelta(days=1)
