"""Copying an event's set-up and entries, for another year or for a rehearsal."""

from datetime import date
from typing import Any, TypeVar

from sqlalchemy import Date, select

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.schemas import NewEntry, NewPlayer
from tourney.entries.service import add_entry, entries_of
from tourney.entries.tables import Entry, Registration
from tourney.events.schemas import NewEvent
from tourney.events.service import create_event
from tourney.events.tables import OF_THIS_SERVER, Competition, Event, OnlineStage, is_online
from tourney.fees.tables import FeeSettings
from tourney.floor.settings import AUTOMATIC, check_year
from tourney.floor.tables import FloorSettings
from tourney.printing.tables import Letterhead
from tourney.storage.columns import InEvent, Moment, Row
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.shapes import Input, Name

R = TypeVar("R", bound=InEvent)

_NOT_COPIED = ("name", "secret", "printed_address", "is_rehearsal", *OF_THIS_SERVER)
"""Of an event's columns."""


class NewEventCopy(Input):
    """With `entries`, the accepted ones come too."""

    name: Name
    starts_on: date | None = None
    entries: bool = False


def copy_event(tx: Tx, event_id: str, new: NewEventCopy, by: Actor) -> Event:
    """The same event on another date, before anything has been drawn or paid."""
    old = tx.find(Event, event_id)
    if old.is_rehearsal:
        raise NotNow(_("This is a rehearsal. Copy the real event instead."))
    if new.starts_on:
        check_year(new.starts_on, "starts_on")
    event = empty_copy(tx, old, new.name, by)
    event.starts_on = new.starts_on
    note(tx, event.id, by, Action.copied_event, name=old.name)
    for fees in tx.scalars(select(FeeSettings).filter_by(event_id=old.id)).all():
        _copy(tx, fees, event)
    for floor in tx.scalars(select(FloorSettings).filter_by(event_id=old.id)).all():
        _copy(tx, floor, event, days=[], clock_left=None)
        tx.touch(AUTOMATIC)
    for letterhead in tx.scalars(select(Letterhead).filter_by(event_id=old.id)).all():
        _copy(tx, letterhead, event)
    for competition in old.competitions:
        twin = copy_competition(tx, competition, event, by)
        for form in tx.scalars(select(Registration).filter_by(competition_id=competition.id)).all():
            _copy(tx, form, event, competition_id=twin.id)
        for stage, its_twin in zip(competition.stages, twin.stages, strict=True):
            if is_online(tx, stage.id):
                tx.add(OnlineStage(event_id=event.id, stage_id=its_twin.id))
        for entry in accepted_entries(tx, competition) if new.entries else ():
            copy_entry(tx, entry, twin, [NewPlayer(id=player.id) for player in entry.players], by)
    return event


def empty_copy(tx: Tx, old: Event, name: str, by: Actor) -> Event:
    """With its details and as many tables, each with a new slip."""
    event = create_event(tx, NewEvent(name=name, tables=len(old.tables)), by)
    for column, value in _settings(old).items():
        if column not in _NOT_COPIED:
            setattr(event, column, value)
    return event


def copy_competition(tx: Tx, old: Competition, event: Event, by: Actor) -> Competition:
    """With its stages, undrawn."""
    competition = _copy(tx, old, event, keeps_its_table=False, published=None)
    for stage in old.stages:
        _copy(tx, stage, event, competition_id=competition.id)
    note(tx, event.id, by, Action.added_competition, name=competition.name)
    tx.expire(event, ["competitions"])
    return competition


def accepted_entries(tx: Tx, competition: Competition) -> list[Entry]:
    return [entry for entry in entries_of(tx, competition.id) if entry.status == "accepted"]


def copy_entry(tx: Tx, old: Entry, competition: Competition, players: list[NewPlayer], by: Actor) -> Entry:
    """It keeps its name and seed, and owes the competition's present fee."""
    return add_entry(tx, competition.id, NewEntry(name=old.team_name, players=players, seed=old.seed), by)


def _copy(tx: Tx, row: R, event: Event, **changes: object) -> R:
    return tx.insert(type(row)(**_settings(row) | changes, event_id=event.id))


def _settings(row: Row) -> dict[str, Any]:
    """Every column but those that identify the row, name another, or hold a date."""
    return {
        column.key: getattr(row, column.key)
        for column in row.__table__.columns
        if not (column.primary_key or column.unique or column.foreign_keys)
        and not isinstance(column.type, Date | Moment)
    }
