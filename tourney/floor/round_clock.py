"""The one clock that every table shares in round-based play. It resets when a call opens the next round."""

from datetime import timedelta

from msgspec import Struct
from sqlalchemy import select

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.matches.tables import Match
from tourney.events.tables import Event
from tourney.floor.schemas import RoundClockAction
from tourney.floor.settings import settings_of
from tourney.floor.tables import FloorSettings
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.templates import epoch_ms


class RoundClock(Struct):
    """In milliseconds: `ends_at` and `warns_at` since 1970 while it runs, and otherwise what is `left`."""

    started: bool
    ends_at: int | None = None
    warns_at: int | None = None
    left: int | None = None


def round_clock(settings: FloorSettings) -> RoundClock | None:
    if settings.round_minutes is None:
        return None
    if settings.clock_ends_at:
        ends_at, warning = epoch_ms(settings.clock_ends_at), settings.warning_minutes * 60_000
        return RoundClock(True, ends_at, ends_at - warning if warning else None)
    if settings.clock_left is not None:
        return RoundClock(True, left=settings.clock_left)
    return RoundClock(False, left=settings.round_minutes * 60_000)


def work_clock(tx: Tx, event_id: str, order: RoundClockAction, by: Actor) -> RoundClock:
    """Starting a running clock, or pausing one that has stopped or run out, changes nothing."""
    tx.lock(Event, event_id)
    settings = settings_of(tx, event_id)
    clock = round_clock(settings)
    if clock is None:
        raise NotNow(_("This event has no shared clock. Set the minutes in a round first."))
    if order.action == "start" and clock.left is not None:
        settings.clock_ends_at, settings.clock_left = tx.now + timedelta(milliseconds=clock.left), None
        settings.clock_started_at = settings.clock_started_at if clock.started else tx.now
        note(tx, event_id, by, Action.started_round_clock)
    elif order.action == "pause" and clock.ends_at and clock.ends_at > epoch_ms(tx.now):
        settings.clock_ends_at, settings.clock_left = None, clock.ends_at - epoch_ms(tx.now)
        note(tx, event_id, by, Action.paused_round_clock)
    elif order.action == "reset" and clock.started:
        settings.clock_ends_at = settings.clock_left = None
        note(tx, event_id, by, Action.reset_round_clock)
    return round_clock(settings) or clock


def reset_if_spent(tx: Tx, event_id: str, by: Actor) -> None:
    """For a call to an empty hall. A clock that was started for this very round runs on."""
    settings = settings_of(tx, event_id)
    if not (clock := round_clock(settings)) or not clock.started:
        return
    played = select(Match.id).where(Match.event_id == event_id, Match.has_started, Match.status == "finished")
    since = settings.clock_started_at
    has_run_out = settings.clock_ends_at and settings.clock_ends_at <= tx.now
    if has_run_out or since is None or tx.scalar(played.where(Match.finished_at > since).limit(1)):
        work_clock(tx, event_id, RoundClockAction("reset"), by)
