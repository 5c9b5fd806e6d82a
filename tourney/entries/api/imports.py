"""Imports over the API."""

from litestar import get, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import convert

from tourney.entries import import_steps, imports
from tourney.entries.import_schemas import (
    ImportChoices,
    ImportConfirmation,
    ImportProgressView,
    ImportSummaryView,
    ImportView,
    NewImport,
)
from tourney.shapes import Items, Limit
from tourney.web.guards import desk
from tourney.web.visit import Visit


@post(
    "/competitions/{competition_id:str}/imports",
    guards=[desk],
    request_max_body_size=import_steps.MOST_BODY_BYTES,
)
async def start_import(
    competition_id: FromPath[str], data: JSONBody[NewImport], visit: NamedDependency[Visit]
) -> ImportView:
    """Read a sheet, and answer with what importing it would do. Nothing is entered yet."""
    return await visit.db.read(ImportView.of, await import_steps.start(visit, competition_id, data))


@get("/competitions/{competition_id:str}/imports", guards=[desk])
async def list_imports(
    competition_id: FromPath[str], visit: NamedDependency[Visit], limit: Limit = None
) -> Items[ImportSummaryView]:
    """The competition's imports, newest first."""
    found = await visit.db.read(
        lambda tx: convert(
            imports.imports_of(tx, competition_id), list[ImportSummaryView], from_attributes=True
        )
    )
    return Items.of(found, limit)


@get("/imports/{import_id:str}", guards=[desk])
async def get_import(import_id: FromPath[str], visit: NamedDependency[Visit]) -> ImportView:
    """An import, with what became or would become of each row."""
    return await visit.db.read(ImportView.of, import_id)


@put("/imports/{import_id:str}/choices", guards=[desk])
async def set_import_choices(
    import_id: FromPath[str], data: JSONBody[ImportChoices], visit: NamedDependency[Visit]
) -> ImportView:
    """Read the sheet another way."""
    await import_steps.choose(visit, import_id, data)
    return await visit.db.read(ImportView.of, import_id)


@post("/imports/{import_id:str}/confirmation", guards=[desk])
async def confirm_import(
    import_id: FromPath[str], data: JSONBody[ImportConfirmation], visit: NamedDependency[Visit]
) -> ImportView:
    """Add the entries of a preview, all of them or none."""
    await import_steps.confirm(visit, import_id, data)
    return await visit.db.read(ImportView.of, import_id)


@get("/imports/{import_id:str}/progress", guards=[desk])
async def get_import_progress(import_id: FromPath[str]) -> ImportProgressView:
    """How far a confirmation has got."""
    return import_steps.progress_of(import_id)


@post("/imports/{import_id:str}/undo", guards=[desk])
async def undo_import(import_id: FromPath[str], visit: NamedDependency[Visit]) -> ImportView:
    """Remove what an import added, unless an entry is in a draw or has paid since."""
    await visit.db.write(imports.undo_import, import_id, visit.actor)
    return await visit.db.read(ImportView.of, import_id)
