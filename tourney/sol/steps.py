"""What the pages and the API share. A file is read in a worker, outside any transaction."""

from tourney.events.tables import Event
from tourney.imports.schemas import ImportProgressView
from tourney.seasons.tables import Season
from tourney.sol.exporting import SolExport
from tourney.sol.importing import SolImportView, import_sol, take_header
from tourney.sol.reading import read_file
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.visit import Visit

_running: dict[str | None, ImportProgressView] = {}


async def preview(visit: Visit, body: bytes) -> SolImportView:
    file = await visit.site.workers.run("sheets", read_file, body)
    return (await visit.db.preview(take_header, file, visit.actor)).view


async def run(visit: Visit, body: bytes) -> SolImportView:
    def tell(done: int, total: int) -> None:
        _running[visit.actor.organization_id] = ImportProgressView(done, total)

    try:
        return await import_sol(
            visit.db, await visit.site.workers.run("sheets", read_file, body), visit.actor, tell
        )
    finally:
        _running.pop(visit.actor.organization_id, None)


def progress_of(by: Actor) -> ImportProgressView:
    return _running.get(by.organization_id, ImportProgressView())


def export(tx: Tx, kind: type[Event] | type[Season], id: str) -> SolExport:
    return SolExport(tx, tx.find(Event, id) if kind is Event else tx.find(Season, id))
