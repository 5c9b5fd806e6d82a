"""SoL's files over the API."""

from litestar import get, post
from litestar.params import FromPath, FromQuery

from tourney.access.guards import organizers, owners
from tourney.events.tables import Event
from tourney.imports.schemas import ImportProgressView
from tourney.seasons.tables import Season
from tourney.sol import steps
from tourney.sol.exporting import SolExport
from tourney.sol.importing import SolImportView
from tourney.sol.reading import MOST_BYTES
from tourney.storage.transaction import Tx
from tourney.web.responses import Reply, download
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit, reading


@post("/sol-imports", guards=[owners], request_max_body_size=MOST_BYTES)
async def import_from_sol(visit: CurrentVisit, preview: FromQuery[bool] = False) -> SolImportView:
    """The body is a `.sol`, a `.sol.gz` or a backup. With `preview` nothing is changed."""
    return await (steps.preview if preview else steps.run)(visit, await visit.request.body())


@get("/sol-imports/progress", guards=[owners])
async def read_sol_progress(visit: CurrentVisit) -> ImportProgressView:
    """How many events this server has written of an import that is under way."""
    return steps.progress_of(visit.actor)


def _file(export: SolExport) -> Reply:
    return download(export.body, "application/octet-stream", f"{export.name}.sol")


@get("/events/{event_id:str}/export.sol", guards=[organizers], media_type="application/octet-stream")
@reading
def event_for_sol(tx: Tx, event_id: FromPath[str]) -> Reply:
    """A file that SoL loads. It has birth dates, and the names of those who have not consented."""
    return _file(steps.export(tx, Event, event_id))


@get("/seasons/{season_id:str}/export.sol", guards=[owners], media_type="application/octet-stream")
@reading
def season_for_sol(tx: Tx, season_id: FromPath[str]) -> Reply:
    """Likewise, for all of a season's competitions."""
    return _file(steps.export(tx, Season, season_id))


@get("/events/{event_id:str}/sol-notes", guards=[organizers])
@reading
def list_event_sol_notes(tx: Tx, event_id: FromPath[str], limit: Limit = None) -> Items[str]:
    """What its file for SoL leaves out or simplifies."""
    return Items.of(steps.export(tx, Event, event_id).notes, limit)


@get("/seasons/{season_id:str}/sol-notes", guards=[owners])
@reading
def list_season_sol_notes(tx: Tx, season_id: FromPath[str], limit: Limit = None) -> Items[str]:
    """What its file for SoL leaves out or simplifies."""
    return Items.of(steps.export(tx, Season, season_id).notes, limit)
