"""The page that says when the event will end, and which formats fit."""

from datetime import timedelta

from litestar import get
from litestar.params import FromPath

from engine.refusals import Impossible
from tourney.access.guards import organizers
from tourney.competition.draws.planning import minutes_in_words
from tourney.events.frames import manage_frame
from tourney.events.tables import Event
from tourney.floor.forecasts.comparison import FormatComparisonView, compare
from tourney.floor.forecasts.expected import outlook
from tourney.floor.schemas import ForecastQuestion
from tourney.floor.wording import ForecastWords
from tourney.storage.transaction import Tx, not_found
from tourney.web.actor import Actor
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.templates import when
from tourney.web.visit import CurrentVisit


def _forecast(
    tx: Tx,
    event_id: str,
    competition_id: str | None,
    compared: FormatComparisonView | None,
    problem: str,
    actor: Actor,
) -> Page:
    event = tx.find(Event, event_id)
    seen = outlook(tx, event)
    return Page(
        "floor/forecast.html",
        manage_frame(event, None, actor, "home", live=not compared),
        seen=seen,
        forecast=ForecastWords.of(seen, event.timezone),
        competition_id=competition_id,
        compared=compared,
        problem=problem,
        when=lambda moment: when(moment, compared.start if compared else tx.now, event.timezone),
        length=lambda start, end: minutes_in_words((end - start) / timedelta(minutes=1)),
    )


@get("/manage/events/{event_id:str}/forecast", guards=[organizers])
async def forecast_page(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    chosen = await visit.db.read(_to_compare, event_id, visit.request.query_params.get("competition"))
    compared, problem = None, ""
    try:
        question = visit.query(ForecastQuestion)
    except Impossible as refusal:
        question, problem = ForecastQuestion(), refusal.message
    if chosen:
        compared = await compare(visit.site, chosen, question)
    return await visit.render(_forecast, event_id, chosen, compared, problem, visit.actor)


def _to_compare(tx: Tx, event_id: str, asked: str | None) -> str | None:
    """The competition that was asked for, or else the first that is not drawn yet."""
    competitions = tx.find(Event, event_id).competitions
    if asked and asked not in (one.id for one in competitions):
        raise not_found()
    return asked or next((one.id for one in competitions if one.stages[0].drawn_at is None), None)
