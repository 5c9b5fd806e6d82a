"""Draws over the API."""

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody

from tourney.access.guards import anyone, organizers
from tourney.competition.draws import drawing, editing, planning, stages
from tourney.competition.draws.due import due
from tourney.competition.draws.schemas import (
    DrawChange,
    DrawnRound,
    DrawView,
    DueView,
    NewDraw,
    NewPlayoff,
    PlanView,
)
from tourney.competition.draws.views import draw_view
from tourney.competition.matches.queries import in_order
from tourney.competition.matches.views import MatchView, listed_views
from tourney.competition.standings import playoffs
from tourney.events.tables import Competition, Stage
from tourney.storage.transaction import Tx, event_topic, play_topic
from tourney.web.shapes import Items, Limit, Ordinal
from tourney.web.visit import CurrentVisit, reading


@post("/competitions/{competition_id:str}/draw", guards=[organizers])
async def publish_draw(
    competition_id: FromPath[str], data: JSONBody[NewDraw], visit: CurrentVisit
) -> DrawView:
    """Draw and publish the next stage or round."""
    task, added = await drawing.propose(visit.site, competition_id, data)
    return await visit.db.write(drawing.publish, competition_id, task, added, visit.actor)


@post("/competitions/{competition_id:str}/draw/preview", guards=[organizers], status_code=200)
async def preview_draw(
    competition_id: FromPath[str], data: JSONBody[NewDraw], visit: CurrentVisit
) -> DrawView:
    """Show the next draw without making it. Send its `lot` and `fingerprint` to publish exactly that."""
    return await visit.db.read(drawing.preview, *await drawing.propose(visit.site, competition_id, data))


@get("/competitions/{competition_id:str}/draw", guards=[anyone])
@reading
def read_draw(tx: Tx, competition_id: FromPath[str], stage: Ordinal = None) -> DrawView:
    """A stage's draw with its seeds and byes: the latest, unless `stage` names another."""
    drawn = stages.read(tx, stages.drawn_stage(tx.find(Competition, competition_id), stage))
    seated = drawn.now()
    return draw_view(drawn.draw.id if drawn.draw else None, drawn.stage, seated, seated.seatings)


@get("/competitions/{competition_id:str}/draw/due", guards=[anyone])
async def read_due(competition_id: FromPath[str], visit: CurrentVisit) -> DueView:
    """What the competition waits for: a `draw`, `play`, a `playoff`, or nothing as it is `complete`."""
    return await visit.db.read(_due, competition_id)


@get("/competitions/{competition_id:str}/draw/plans", guards=[organizers])
@reading
def list_plans(tx: Tx, competition_id: FromPath[str], limit: Limit = None) -> Items[PlanView]:
    """The ways to run the next stage, each with the `options` to draw it by."""
    task = drawing.prepare(tx, competition_id, NewDraw())
    return Items.of(planning.plans(tx.find(Stage, task.stage_id), task.stage.entrants), limit)


@post("/competitions/{competition_id:str}/draw/take-back", guards=[organizers], status_code=200)
async def take_back_draw(
    competition_id: FromPath[str], data: JSONBody[DrawnRound], visit: CurrentVisit
) -> DueView:
    """Take back the latest draw, if none of it has started. A whole stage is named by its round 1."""
    await visit.db.write(drawing.take_back, competition_id, data, visit.actor)
    return await visit.db.read(_due, competition_id)


@post("/competitions/{competition_id:str}/draw/restore", guards=[organizers], status_code=200)
async def restore_draw(competition_id: FromPath[str], visit: CurrentVisit) -> DueView:
    """Publish again the draw that was last taken back."""
    await visit.db.write(drawing.restore, competition_id, visit.actor)
    return await visit.db.read(_due, competition_id)


@post("/competitions/{competition_id:str}/draw/changes", guards=[organizers], status_code=200)
async def change_draw(
    competition_id: FromPath[str], data: JSONBody[DrawChange], visit: CurrentVisit
) -> DrawView:
    """Swap two entries, move one, add late entries or pick the wildcard. Answers with what changed."""
    return await visit.db.write(editing.apply, competition_id, data, visit.actor)


@post("/competitions/{competition_id:str}/draw/changes/preview", guards=[organizers], status_code=200)
@reading
def preview_draw_change(tx: Tx, competition_id: FromPath[str], data: JSONBody[DrawChange]) -> DrawView:
    """Show the fixtures that a change would alter, without making it."""
    return editing.preview(tx, competition_id, data).view()


@post("/competitions/{competition_id:str}/playoffs", guards=[organizers], status_code=200)
async def record_playoff(
    competition_id: FromPath[str], data: JSONBody[NewPlayoff], visit: CurrentVisit
) -> Items[str]:
    """Order entries that are level on everything, by a play-off's result or by lot."""
    return Items(await visit.db.write(playoffs.record, competition_id, data, visit.actor))


@get("/competitions/{competition_id:str}/matches", guards=[anyone])
async def list_matches(
    competition_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Response[Items[MatchView]]:
    """A competition's matches in playing order, with later rounds and without byes."""

    def query(tx: Tx) -> tuple[Items[MatchView], list[str]]:
        event_id = tx.find(Competition, competition_id).event_id
        views = listed_views(tx, event_id, in_order(competition_id).limit(limit))
        return Items(views), [event_topic(event_id), play_topic(event_id)]

    if visit.is_stranger:
        return await visit.json_cached(query)
    return Response((await visit.db.read(query))[0])  # A program acts on it, perhaps through another server.


def _due(tx: Tx, competition_id: str) -> DueView:
    step = due(tx, tx.find(Competition, competition_id))
    return DueView(step.step, step.stage.number, step.round, step.level)
