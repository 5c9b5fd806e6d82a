"""The print centre, and the addresses that pages link to for paper."""

from typing import Annotated, Any

from litestar import get
from litestar.params import FromPath, QueryParameter

from tourney.access.guards import anyone, desk
from tourney.competition.matches.tables import Match
from tourney.events.tables import Competition
from tourney.printing import centre
from tourney.printing.catalog import DOCUMENTS, Document
from tourney.printing.delivery import API_PATHS, route
from tourney.web.responses import Reply
from tourney.web.shapes import ONE_LINE
from tourney.web.visit import CurrentVisit

_PUBLIC_PATHS = {Competition: "/c/{competition_id:str}", Match: "/m/{match_id:str}"}


@get("/manage/events/{event_id:str}/print", guards=[desk])
async def print_centre_page(
    event_id: FromPath[str],
    visit: CurrentVisit,
    competition: Annotated[str | None, QueryParameter(max_length=64, pattern=ONE_LINE)] = None,
) -> Reply:
    advice = await centre.advice(visit, event_id)
    return await visit.render(centre.page, event_id, competition, visit, advice)


def _folder(document: Document[Any]) -> str:
    return (
        _PUBLIC_PATHS[document.about] if document.guard is anyone else f"/manage{API_PATHS[document.about]}"
    )


ROUTES = [route(document, _folder(document), document.file) for document in DOCUMENTS]
