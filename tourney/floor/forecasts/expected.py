"""When each match should start, and when the event should end."""

from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from engine.floor import Forecast, forecast
from tourney.events.tables import Event
from tourney.floor.reader import FloorReader
from tourney.storage.memo import Memo
from tourney.storage.transaction import Tx

# Simulating this many matches takes about a tenth of a second, too long to repeat for every result.
_LARGE = 1500


class Outlook(Struct, frozen=True, kw_only=True):
    made_at: datetime
    matches: int
    """Those left to play, drawn or not."""
    end: Forecast | None = None
    """None with nothing to play, or no table to play it on."""
    starts: dict[str, datetime] = {}
    tables: dict[str, str] = {}
    measured: int = 0
    """How many real durations it rests on."""
    closes: datetime | None = None
    """The end of the last day's hours."""
    is_dated: bool = True
    """False before the day of an event with no hours, when only the length of play means anything."""


def _outlook(tx: Tx, event: Event) -> Outlook:
    reader = FloorReader(tx, event)
    drawn, undrawn = reader.drawn(), reader.undrawn()
    matches = len(drawn.pending) + len(drawn.playing) + len(undrawn)
    if not matches or not drawn.in_use():
        return Outlook(made_at=tx.now, matches=matches)
    today = tx.now.astimezone(ZoneInfo(event.timezone)).date()
    is_dated = bool(drawn.hours or drawn.playing or drawn.last_finish or (event.starts_on or today) <= today)
    if not is_dated:  # The wait for a fixed time, days from now, is no part of the length of play.
        drawn = replace(drawn, pending=[replace(match, at=None) for match in drawn.pending])
        undrawn = [replace(match, at=None) for match in undrawn]
    # Nobody knows when the other competitions will be drawn, so they must not push back a reporting time.
    near = forecast(drawn)
    return Outlook(
        made_at=tx.now,
        matches=matches,
        end=forecast(replace(drawn, pending=[*drawn.pending, *undrawn])) if undrawn else near,
        starts=near.starts if is_dated else {},
        tables=near.tables if is_dated else {},
        measured=sum(map(len, drawn.durations.values())),
        closes=max((end for _, end in drawn.hours), default=None),
        is_dated=is_dated,
    )


outlook = Memo(_outlook, may_lag=lambda made: len(made.starts) > _LARGE)


def expected_starts(tx: Tx, event: Event) -> dict[str, datetime]:
    """By match, for those not yet called."""
    return outlook(tx, event).starts
