"""Corrections over the API."""

from collections.abc import Iterator
from contextlib import contextmanager

from litestar import get, post
from litestar.params import FromPath, JSONBody

from engine.refusals import Impossible
from tourney.access.guards import organizers, staff
from tourney.competition.corrections import service
from tourney.competition.draws.schemas import (
    CorrectedResult,
    CorrectionEffectView,
    NewCorrection,
    ResultVersionView,
)
from tourney.competition.matches.queries import result_versions
from tourney.competition.matches.tables import Match
from tourney.competition.matches.views import MatchView, match_view
from tourney.storage.transaction import Tx
from tourney.web.shapes import Items, Limit, view_from
from tourney.web.visit import CurrentVisit, writing


@post("/matches/{match_id:str}/corrections", guards=[organizers])
@writing
def correct_result(
    tx: Tx, match_id: FromPath[str], data: JSONBody[NewCorrection], visit: CurrentVisit
) -> MatchView:
    """Replace a confirmed result. If later matches have started, `downstream` keeps or voids them."""

    with _faults_of_the_result():
        service.correct(
            tx, match_id, service.typed_from(data.result), data.reason, data.downstream, visit.actor
        )
    return match_view(tx.find(Match, match_id))


@post("/matches/{match_id:str}/corrections/preview", guards=[organizers], status_code=200)
async def preview_correction(
    match_id: FromPath[str], data: JSONBody[CorrectedResult], visit: CurrentVisit
) -> CorrectionEffectView:
    """Show what a correction would do to later matches, without making it."""
    with _faults_of_the_result():
        return await visit.db.preview(
            service.effect_of, match_id, service.typed_from(data.result), visit.actor
        )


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
