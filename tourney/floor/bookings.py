"""Fixing a match to a time or a table, and a round to a time."""

from datetime import datetime

from sqlalchemy import delete, or_, select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.matches.tables import OPEN, Match
from tourney.competition.matches.titles import title_of
from tourney.events.service import lock_whole_event
from tourney.events.stages import format_of
from tourney.events.tables import Event, Stage, is_online
from tourney.floor.schemas import MOST_ROUNDS, NewBooking
from tourney.floor.settings import check_not_past, check_year
from tourney.floor.tables import Booking
from tourney.floor.umpires import table_in
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.templates import day_and_time


def bookings_of(tx: Tx, event_id: str) -> list[Booking]:
    """Those that still bear on play, earliest first."""
    matches = select(Match.id).where(Match.stage_id == Booking.stage_id, Match.round == Booking.round)
    is_its_own = Booking.match_id.is_(None) | (Match.id == Booking.match_id)
    query = select(Booking).where(
        Booking.event_id == event_id,
        or_(Booking.at.is_not(None), Booking.table_id.is_not(None)),
        matches.where(is_its_own, Match.status.in_(OPEN)).exists()
        | ~matches.where(Match.status != "void").exists() & Booking.match_id.is_(None),
    )
    return list(tx.scalars(query.order_by(Booking.at.is_(None), Booking.at, Booking.id)))


def fix_match(tx: Tx, match_id: str, new: NewBooking, by: Actor) -> Booking:
    """It replaces whatever the match was fixed to. A team tie's rubbers follow it."""
    event = lock_whole_event(tx, tx.find(Match, match_id).event_id)
    match = tx.lock(Match, match_id)
    if match.status not in OPEN:
        raise NotNow(_("%(match)s is not to be played any more.", match=title_of(match)), "match")
    if match.is_on:
        message = _(
            "%(match)s has been called or has started, so it is too late for that.", match=title_of(match)
        )
        raise NotNow(message, "match")
    if not (new.at or new.table):
        raise Impossible(_("Give a time, a table or both."), "time")
    _check(tx, match.stage, new.at)
    table = table_in(tx, event.id, new.table) if new.table else None
    tx.execute(delete(Booking).filter_by(match_id=match.id))
    if (
        table
        and new.at
        and (table.id, new.at) in [(one.table_id, one.at) for one in bookings_of(tx, event.id)]
    ):
        message = _(
            "Another match is fixed to table %(number)s at that time. Choose another.", number=table.number
        )
        raise NotNow(message, "table")
    booking = tx.insert(
        Booking(event_id=event.id, stage=match.stage, round=match.round, match=match, at=new.at, table=table)
    )
    note(tx, event.id, by, Action.fixed, name=name_of(booking), place=place_of(booking, event))
    return booking


def fix_round(tx: Tx, stage_id: str, number: int, at: datetime, by: Actor) -> Booking:
    """The round need not be drawn yet. A match's own time comes before its round's."""
    event = lock_whole_event(tx, tx.find(Stage, stage_id).event_id)
    stage = tx.lock(Stage, stage_id)
    _check_round(stage, number)
    if tx.has(Match, stage_id=stage.id, round=number, status="finished") and not any(
        tx.has(Match, stage_id=stage.id, round=number, status=status) for status in OPEN
    ):
        raise NotNow(_("Round %(number)s is over. Choose a later one.", number=number), "round")
    if (
        stage.drawn_at
        and not format_of(stage).by_round
        and not tx.has(Match, stage_id=stage.id, round=number)
    ):
        raise _no_such_round(stage, number)
    _check(tx, stage, at)
    tx.execute(delete(Booking).filter_by(stage_id=stage.id, round=number, match_id=None))
    booking = tx.insert(Booking(event_id=event.id, stage=stage, round=number, at=at))
    note(tx, event.id, by, Action.fixed, name=name_of(booking), place=place_of(booking, event))
    return booking


def unfix_match(tx: Tx, match_id: str, by: Actor) -> None:
    _unfix(tx, tx.find(Match, match_id).event_id, by, match_id=match_id)


def unfix_round(tx: Tx, stage_id: str, number: int, by: Actor) -> None:
    stage = tx.find(Stage, stage_id)
    _check_round(stage, number)
    _unfix(tx, stage.event_id, by, stage_id=stage.id, round=number, match_id=None)


def stage_name(stage: Stage) -> str:
    if len(stage.competition.stages) == 1:
        return stage.competition.name
    return _("%(name)s, stage %(number)s", name=stage.competition.name, number=stage.number)


def name_of(booking: Booking) -> str:
    stage = stage_name(booking.stage)
    if booking.match:
        return _("%(competition)s, %(match)s", competition=stage, match=title_of(booking.match))
    return _("%(name)s, round %(number)s", name=stage, number=booking.round)


def place_of(booking: Booking, event: Event) -> str:
    time = day_and_time(booking.at, event.timezone) if booking.at else ""
    table = _("Table %(number)s", number=booking.table.number) if booking.table else ""
    return " · ".join(filter(None, (time, table)))


def _unfix(tx: Tx, event_id: str, by: Actor, **which: str | int | None) -> None:
    tx.lock(Event, event_id)
    if booking := tx.scalar(select(Booking).filter_by(**which)):
        note(tx, event_id, by, Action.unfixed, name=name_of(booking))
        tx.delete(booking)


def _check(tx: Tx, stage: Stage, at: datetime | None) -> None:
    if is_online(tx, stage.id):
        raise NotNow(_("%(name)s is played online, so its matches are not called.", name=stage_name(stage)))
    if at:
        check_year(at, "date")
        check_not_past(at, tx.now)


def _check_round(stage: Stage, number: int) -> None:
    if not 1 <= number <= MOST_ROUNDS:
        raise _no_such_round(stage, number)


def _no_such_round(stage: Stage, number: int) -> Impossible:
    message = _("%(name)s has no round %(number)s. Check the draw.", name=stage_name(stage), number=number)
    return Impossible(message, "round")
