"""The event's home: a checklist until play begins, and then the control room."""

from litestar import get, post
from litestar.params import FromPath

from engine.words import _, ngettext
from tourney.access.guards import organizers, staff
from tourney.competition.matches.cards import cards
from tourney.competition.matches.tables import Match
from tourney.competition.matches.titles import title_of
from tourney.events.frames import manage_frame
from tourney.events.schemas import TableChanges
from tourney.events.service import set_table_in_use
from tourney.events.tables import Event
from tourney.floor import calls, overview
from tourney.floor.alerts import alerts
from tourney.floor.checklist import checklist
from tourney.floor.forecasts.expected import outlook
from tourney.floor.messages import call_messages, whatsapp_link
from tourney.floor.progress import progress_of
from tourney.floor.round_clock import round_clock, work_clock
from tourney.floor.schemas import NewCall, RoundClockAction
from tourney.floor.settings import settings_of
from tourney.floor.wording import ForecastWords
from tourney.mirror.status import view_of
from tourney.storage.transaction import Tx
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.templates import when
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered


def _announced(match: Match) -> str:
    number = match.table.number if match.table else ""
    return _("%(match)s is called to table %(number)s.", match=title_of(match), number=number)


@get("/manage/events/{event_id:str}", guards=[staff])
@rendered
def event_home_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    progress, settings = progress_of(tx, event), settings_of(tx, event_id)
    playing = overview.in_play(tx, event)
    places = overview.at_tables(tx, event, playing)
    coming, turn = overview.coming(tx, event), overview.turns(tx, event)
    is_organizer = visit.actor.has_role(event_id, "organizer")
    runs = is_organizer and event.runs_here
    has_begun = any(one.has_begun for one in progress)
    is_over = bool(progress) and all(one.is_over for one in progress)
    steps = checklist(tx, event, progress, visit.actor)
    return Page(
        "floor/home.html",
        manage_frame(event, None, visit.actor, "home"),
        follows=overview.topics_of(event),
        is_organizer=is_organizer,
        runs=runs,
        umpires=visit.actor.has_role(event_id, "organizer", "umpire") and event.runs_here,
        has_begun=has_begun,
        is_over=is_over,
        is_playing=any(one.is_drawn and not one.is_over for one in progress),
        steps=steps,
        owed=next(
            (step for step in steps if is_over and step.key == "fees" and step.links and not step.done), None
        ),
        is_desk=not is_organizer and visit.actor.has_role(event_id, "desk"),
        entry_links=[
            (
                one.competition.name,
                event.address_to_enter(visit.address) + url("enter_page", one.competition.id),
            )
            for one in progress
            if not one.is_drawn
        ],
        progress=progress,
        alerts=alerts(tx, event, playing, places, progress) if runs else [],
        places=places,
        free=[place.table for place in places if place.table.in_use and not place.card],
        unseated=cards(tx, [match for match in playing if not match.table_id][: len(places) + 8]),
        coming=coming,
        more=len(turn.order) - len(coming),
        offers=len(turn.offers),
        automatic=settings.automatic,
        clock=round_clock(settings),
        forecast=ForecastWords.of(outlook(tx, event), event.timezone),
        as_text=(as_text := overview.calls_as_text(event, places, coming, tx.now)),
        as_message=whatsapp_link(as_text),
        messages=call_messages(tx, event, places) if runs else {},
        mirror=view_of(tx, event) if is_organizer else None,
        title=lambda card: overview.full_title(event, card),
        when=lambda moment: when(moment, tx.now, event.timezone),
    )


@post("/manage/events/{event_id:str}/calls", guards=[organizers])
async def fill_tables_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    count = len(await visit.db.write(calls.fill_tables, event_id, visit.actor))
    return visit.redirect_back(ngettext("Called %(num)s match.", "Called %(num)s matches.", count))


@post("/manage/tables/{table_id:str}/call", guards=[organizers])
async def call_next_form(table_id: FromPath[str], visit: CurrentVisit) -> Reply:
    return visit.redirect_back(
        await visit.db.write(lambda tx: _announced(calls.call_next(tx, table_id, visit.actor)))
    )


@post("/manage/matches/{match_id:str}/call", guards=[organizers])
async def call_match_form(match_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(NewCall)
    return visit.redirect_back(
        await visit.db.write(lambda tx: _announced(calls.call(tx, match_id, data, visit.actor)))
    )


@post("/manage/matches/{match_id:str}/uncall", guards=[organizers])
async def uncall_match_form(match_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(calls.uncall, match_id, visit.actor)
    return visit.redirect_back(_("The match is back in the queue."))


@post("/manage/tables/{table_id:str}/use", guards=[organizers])
async def table_in_use_form(table_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(TableChanges)
    await visit.db.write(set_table_in_use, table_id, data.in_use, visit.actor)
    return visit.redirect_back(
        _("The table is back in use.") if data.in_use else _("The table is out of use.")
    )


@post("/manage/events/{event_id:str}/round-clock", guards=[organizers])
async def round_clock_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(RoundClockAction)
    await visit.db.write(work_clock, event_id, data, visit.actor)
    return visit.redirect_back()
