"""The floor's options, and its playing hours."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from msgspec import UNSET, Struct
from sqlalchemy import select

from engine.floor import daily_hours
from engine.refusals import Impossible
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.events.tables import Event
from tourney.floor.hours import PlayingDay
from tourney.floor.schemas import MOST_DAYS, FloorSettingsChanges
from tourney.floor.tables import FloorSettings
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.templates import day as day_in_words

AUTOMATIC = "automatic-calls"
"""The topic that changes with the set of events whose matches are called automatically."""


class FloorSettingsView(Struct):
    automatic: bool = False
    rest_minutes: int = 0
    grace_minutes: int = 15  # ICF law 143i.
    round_minutes: int | None = None
    warning_minutes: int = 5
    players_score: bool = False
    days: list[PlayingDay] = []


def settings_of(tx: Tx, event_id: str) -> FloorSettings:
    """An event that has changed nothing has no row, and gets an unsaved one."""
    if saved := tx.scalar(select(FloorSettings).where(FloorSettings.event_id == event_id)):
        return saved
    usual = FloorSettingsView()
    return FloorSettings(
        event_id=event_id, **{name: getattr(usual, name) for name in usual.__struct_fields__}
    )


def view_of(settings: FloorSettings) -> FloorSettingsView:
    return FloorSettingsView(*(getattr(settings, name) for name in FloorSettingsView.__struct_fields__))


def players_score(tx: Tx, event_id: str) -> bool:
    """Whether players may score their own table, with the opponent confirming."""
    return settings_of(tx, event_id).players_score


def change_settings(tx: Tx, event_id: str, changes: FloorSettingsChanges, by: Actor) -> FloorSettings:
    tx.lock(Event, event_id)
    settings = settings_of(tx, event_id)
    if changes.days is not UNSET:
        _check_days(changes.days)
        changes.days.sort(key=lambda day: day.date)
    for name, value in changes.given().items():
        setattr(settings, name, value)
    if settings.round_minutes is None:
        settings.clock_ends_at = settings.clock_left = None
    elif settings.warning_minutes >= settings.round_minutes:
        message = _("The warning bell would ring before the round starts. Give it fewer minutes, or 0.")
        raise Impossible(message, "warning_minutes")
    tx.add(settings)
    tx.touch(AUTOMATIC)
    note(tx, event_id, by, Action.changed_floor)
    return settings


def set_day(tx: Tx, event_id: str, on: date, hours: PlayingDay | None, by: Actor) -> None:
    """Replace or remove the hours of one day."""
    tx.lock(Event, event_id)
    others = [day for day in settings_of(tx, event_id).days if day.date != on]
    change_settings(tx, event_id, FloorSettingsChanges(days=[*others, hours] if hours else others), by)


def hours_of(days: list[PlayingDay], zone: str) -> list[tuple[datetime, datetime]]:
    clock = time.fromisoformat
    return [
        span
        for day in days
        for span in daily_hours(
            [day.date],
            clock(day.opens),
            clock(day.closes),
            ZoneInfo(zone),
            [(clock(pause.start), clock(pause.end)) for pause in day.breaks],
        )
    ]


def check_year(moment: date, field: str) -> None:
    if not 2000 <= moment.year <= 2200:
        raise Impossible(_("The year %(year)s looks mistyped. Check the date.", year=moment.year), field)


def check_not_past(moment: datetime, now: datetime) -> None:
    if moment <= now:
        raise Impossible(_("That time has passed. Check the day and the time."), "time")


def _check_days(days: list[PlayingDay]) -> None:
    if len(days) > MOST_DAYS:
        raise Impossible(_("An event has at most %(most)s days. Remove one first.", most=MOST_DAYS), "days")
    for number, day in enumerate(days):
        check_year(day.date, "date")
        named = day_in_words(day.date)
        if any(other.date == day.date for other in days[:number]):
            raise Impossible(_("%(day)s is given twice. Give it once, with its breaks.", day=named), "days")
        if day.opens == day.closes:
            raise Impossible(_("Play on %(day)s closes as it opens. Close it later.", day=named), "closes")
        for pause in day.breaks:
            # Times before the opening belong to the small hours of the next day.
            start, end, closes = ((at < day.opens, at) for at in (pause.start, pause.end, day.closes))
            if not start < end <= closes or (pause.start, pause.end) == (day.opens, day.closes):
                message = _(
                    "The break from %(start)s to %(end)s does not fit inside the hours of %(day)s. Check it.",
                    start=pause.start,
                    end=pause.end,
                    day=named,
                )
                raise Impossible(message, "breaks")
