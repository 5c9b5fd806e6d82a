"""Draws and corrections over the API."""

from collections.abc import Iterator
from contextlib import contextmanager

from litestar import get, post
from litestar.params import FromPath, JSONBody
from sqlalchemy.orm import joinedload

from engine.refusals import Impossible
from tourney.access.guards import anyone, organizers, staff
from tourney.competition.corrections import service
from tourney.competition.draws import drawing, editing, planning, stages
from tourney.competition.draws.due import due
from tourney.competition.draws.schemas import (
    CorrectedResult,
    CorrectionEffectView,
    DrawChange,
    DrawnRound,
    DrawView,
    DueView,
    NewCorrection,
    NewDraw,
    NewPlayoff,
    PlanView,
    ResultVersionView,
)
from tourney.competition.draws.views import draw_view
from tourney.competition.matches.queries import in_order, result_versions
from tourney.competition.matches.tables import Match
from tourney.competition.matches.views import MatchView, match_view, match_views
from tourney.competition.standings import playoffs
from tourney.events.tables import Competition, Stage
from tourney.storage.transaction import Tx
from tourney.web.shapes import Items, Limit, Ordinal, view_from
from tourney.web.visit import CurrentVisit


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
async def read_draw(competition_id: FromPath[str], visit: CurrentVisit, stage: Ordinal = None) -> DrawView:
    """A stage's draw with its seeds and byes: the latest, unless `stage` names another."""

    def query(tx: Tx) -> DrawView:
        drawn = stages.read(tx, stages.drawn_stage(tx.find(Competition, competition_id), stage))
        seated = drawn.now()
        return draw_view(drawn.draw.id if drawn.draw else None, drawn.stage, seated, seated.seatings)

    return await visit.db.read(query)


@get("/competitions/{competition_id:str}/draw/due", guards=[anyone])
async def read_due(competition_id: FromPath[str], visit: CurrentVisit) -> DueView:
    """What the competition waits for: a `draw`, `play`, a `playoff`, or nothing as it is `complete`."""
    return await visit.db.read(_due, competition_id)


@get("/competitions/{competition_id:str}/draw/plans", guards=[organizers])
async def list_plans(
    competition_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[PlanView]:
    """The ways to run the next stage, each with the `options` to draw it by."""

    def query(tx: Tx) -> Items[PlanView]:
        task = drawing.prepare(tx, competition_id, NewDraw())
        return Items.of(planning.plans(tx.find(Stage, task.stage_id), len(task.stage.entrants)), limit)

    return await visit.db.read(query)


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
async def preview_draw_change(
    competition_id: FromPath[str], data: JSONBody[DrawChange], visit: CurrentVisit
) -> DrawView:
    """Show the fixtures that a change would alter, without making it."""
    return await visit.db.read(lambda tx: editing.preview(tx, competition_id, data).view())


@post("/competitions/{competition_id:str}/playoffs", guards=[organizers], status_code=200)
async def record_playoff(
    competition_id: FromPath[str], data: JSONBody[NewPlayoff], visit: CurrentVisit
) -> Items[str]:
    """Order entries that are level on everything, by a play-off's result or by lot."""
    return Items(await visit.db.write(playoffs.record, competition_id, data, visit.actor))


@get("/competitions/{competition_id:str}/matches", guards=[anyone])
async def list_matches(
    competition_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[MatchView]:
    """A competition's matches in playing order, with later rounds and without byes."""

    def query(tx: Tx) -> Items[MatchView]:
        matches = in_order(tx.find(Competition, competition_id).id).options(joinedload(Match.table))
        return Items(match_views(tx.scalars(matches.limit(limit)).all()))

    return await visit.db.read(query)


@post("/matches/{match_id:str}/corrections", guards=[organizers])
async def correct_result(
    match_id: FromPath[str], data: JSONBody[NewCorrection], visit: CurrentVisit
) -> MatchView:
    """Replace a confirmed result. If later matches have started, `downstream` keeps or voids them."""

    def command(tx: Tx) -> MatchView:
        typed = service.typed_from(data.result)
        return match_view(service.correct(tx, match_id, typed, data.reason, data.downstream, visit.actor))

    with _faults_of_the_result():
        return await visit.db.write(command)


@post("/matches/{match_id:str}/corrections/preview", guards=[organizers], status_code=200)
async def preview_correction(
    match_id: FromPath[str], data: JSONBody[CorrectedResult], visit: CurrentVisit
) -> CorrectionEffectView:
    """Show what a correction would do to later matches, without making it."""
    with _faults_of_the_result():
        return await visit.db.read(service.preview, match_id, service.typed_from(data.result))


@get("/matches/{match_id:str}/corrections", guards=[staff])
async def list_result_versions(
    match_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[ResultVersionView]:
    """Every version of a match's result, the first one first."""
    found = await visit.db.read(lambda tx: result_versions(tx, tx.find(Match, match_id)))
    return Items.of([view_from(ResultVersionView, one) for one in found], limit)


@contextmanager
def _faults_of_the_result() -> Iterator[None]:
    """Name the field at fault by its path in a correction's body."""
    try:
        yield
    except Impossible as refusal:
        refusal.field = f"result.{refusal.field}" if refusal.field else "result"
        raise


def _due(tx: Tx, competition_id: str) -> DueView:
    step = due(tx, tx.find(Competition, competition_id))
    return DueView(step.step, step.stage.number, step.round, step.level)


ROUTES = [
    publish_draw,
    preview_draw,
    read_draw,
    read_due,
    list_plans,
    take_back_draw,
    restore_draw,
    change_draw,
    preview_draw_change,
    record_playoff,
    list_matches,
    correct_result,
    preview_correction,
    list_result_versions,
]
