"""Imported sheets over the API."""

from litestar import get, post, put
from litestar.params import FromPath, JSONBody

from tourney.access.guards import desk
from tourney.imports import service as imports
from tourney.imports import steps
from tourney.imports.schemas import (
    ImportChoices,
    ImportConfirmation,
    ImportProgressView,
    ImportSummaryView,
    ImportView,
    NewImport,
)
from tourney.web.shapes import Items, Limit, view_from
from tourney.web.visit import CurrentVisit


@post(
    "/competitions/{competition_id:str}/imports",
    guards=[desk],
    request_max_body_size=steps.MOST_BODY_BYTES,
)
async def start_import(
    competition_id: FromPath[str], data: JSONBody[NewImport], visit: CurrentVisit
) -> ImportView:
    """Read a sheet, and answer with what importing it would do. Nothing is entered yet."""
    return await visit.db.read(ImportView.of, await steps.start(visit, competition_id, data), visit.actor)


@get("/competitions/{competition_id:str}/imports", guards=[desk])
async def list_imports(
    competition_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[ImportSummaryView]:
    """The competition's imports, newest first."""
    found = await visit.db.read(imports.imports_of, competition_id)
    return Items.of([view_from(ImportSummaryView, one) for one in found], limit)


@get("/imports/{import_id:str}", guards=[desk])
async def read_import(import_id: FromPath[str], visit: CurrentVisit) -> ImportView:
    """An import, with what became or would become of each row."""
    return await visit.db.read(ImportView.of, import_id, visit.actor)


@put("/imports/{import_id:str}/choices", guards=[desk])
async def set_import_choices(
    import_id: FromPath[str], data: JSONBody[ImportChoices], visit: CurrentVisit
) -> ImportView:
    """Read the sheet another way."""
    await steps.choose(visit, import_id, data)
    return await visit.db.read(ImportView.of, import_id, visit.actor)


@post("/imports/{import_id:str}/confirmation", guards=[desk])
async def confirm_import(
    import_id: FromPath[str], data: JSONBody[ImportConfirmation], visit: CurrentVisit
) -> ImportView:
    """Add and update the entries of a preview, all of them or none."""
    await steps.confirm(visit, import_id, data)
    return await visit.db.read(ImportView.of, import_id, visit.actor)


@get("/imports/{import_id:str}/progress", guards=[desk])
async def read_import_progress(import_id: FromPath[str]) -> ImportProgressView:
    """How far a confirmation has got."""
    return steps.progress_of(import_id)


@post("/imports/{import_id:str}/undo", guards=[desk])
async def undo_import(import_id: FromPath[str], visit: CurrentVisit) -> ImportView:
    """Take an import back whole, unless an entry that it added is in a draw or has paid since."""
    await visit.db.write(imports.undo_import, import_id, visit.actor)
    return await visit.db.read(ImportView.of, import_id, visit.actor)
