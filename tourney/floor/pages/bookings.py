"""The page on which matches and rounds are fixed to times and tables."""

import datetime
from zoneinfo import ZoneInfo

from litestar import get, post
from litestar.params import FromPath
from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _
from tourney.access.guards import organizers
from tourney.competition.matches.cards import cards_by_id
from tourney.competition.matches.tables import Match
from tourney.events.frames import manage_frame
from tourney.events.tables import Event, Stage, is_online, online_stage_ids
from tourney.floor import bookings
from tourney.floor.hours import ClockTime
from tourney.floor.overview import named_sides
from tourney.floor.schemas import MOST_ROUNDS, NewBooking
from tourney.storage.transaction import Tx
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.shapes import Id, Input
from tourney.web.visit import CurrentVisit, rendered, writing

_MOST_LISTED = 1000


class _TypedMatch(Input):
    match: Id
    date: datetime.date
    time: ClockTime | None = None
    table: Id | None = None


class _TypedRound(Input):
    stage: Id
    round: int
    date: datetime.date
    time: ClockTime


@get("/manage/events/{event_id:str}/bookings", guards=[organizers])
@rendered
def bookings_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    today = tx.now.astimezone(ZoneInfo(event.timezone)).date()
    to_call = select(Match.id).where(
        Match.event_id == event_id,
        Match.status.in_(("waiting", "ready")),
        Match.table_id.is_(None),
        Match.stage_id.not_in(online_stage_ids()),
    )
    ids = tx.scalars(to_call.order_by(Match.round, Match.competition_id, Match.number).limit(_MOST_LISTED))
    stages = [stage for competition in event.competitions for stage in competition.stages]
    return Page(
        "floor/bookings.html",
        manage_frame(event, None, visit.actor, "home"),
        bookings=[
            (one, bookings.name_of(one), bookings.place_of(one, event))
            for one in bookings.bookings_of(tx, event_id)
        ],
        matches={
            card.id: _("%(match)s: %(sides)s", **named_sides(event, card))
            for card in cards_by_id(tx, event_id, list(ids))
        },
        stages={stage.id: bookings.stage_name(stage) for stage in stages if not is_online(tx, stage.id)},
        tables={table.id: _("Table %(number)s", number=table.number) for table in event.tables},
        first_day=max(today, event.starts_on or today),
        most_rounds=MOST_ROUNDS,
    )


def _at_the_venue(event: Event, day: datetime.date, time: str) -> datetime.datetime:
    return datetime.datetime.combine(day, datetime.time.fromisoformat(time), ZoneInfo(event.timezone))


@post("/manage/events/{event_id:str}/bookings/matches", guards=[organizers])
@writing
def fix_match_form(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    typed = visit.form(_TypedMatch)
    if not tx.has(Match, id=typed.match, event_id=event_id):
        raise Impossible(_("That match is not in this event. Choose one from the list."), "match")
    at = _at_the_venue(tx.find(Event, event_id), typed.date, typed.time) if typed.time else None
    bookings.fix_match(tx, typed.match, NewBooking(at=at, table=typed.table), visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/events/{event_id:str}/bookings/rounds", guards=[organizers])
@writing
def fix_round_form(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    typed = visit.form(_TypedRound)
    if not tx.has(Stage, id=typed.stage, event_id=event_id):
        raise Impossible(_("That stage is not in this event. Choose one from the list."), "stage")
    at = _at_the_venue(tx.find(Event, event_id), typed.date, typed.time)
    bookings.fix_round(tx, typed.stage, typed.round, at, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/matches/{match_id:str}/unfix", guards=[organizers])
async def unfix_match_form(match_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(bookings.unfix_match, match_id, visit.actor)
    return visit.redirect_back(_("The match no longer has its own time or table."))


@post("/manage/stages/{stage_id:str}/rounds/{number:int}/unfix", guards=[organizers])
async def unfix_round_form(stage_id: FromPath[str], number: FromPath[int], visit: CurrentVisit) -> Reply:
    await visit.db.write(bookings.unfix_round, stage_id, number, visit.actor)
    return visit.redirect_back(_("The round no longer has a fixed time."))
