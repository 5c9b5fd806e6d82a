"""What the pages and the API both do with backups and event files."""

import asyncio
from pathlib import Path

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actors import first_organization
from tourney.backups import event_files, files, restoring
from tourney.events.schemas import EventView
from tourney.storage.snapshots import write_snapshot
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotAllowed
from tourney.web.actor import Actor
from tourney.web.responses import Reply, download
from tourney.web.visit import Visit


def runs_the_server(tx: Tx, actor: Actor) -> bool:
    """A backup holds every organization's data, so it is for the owners of the first."""
    return actor.is_owner and actor.organization_id == first_organization(tx).id


async def check_runs_the_server(visit: Visit) -> None:
    if not await visit.db.read(runs_the_server, visit.actor):
        raise NotAllowed(_("Only whoever runs this server can do that. You can export your own events."))


async def new_backup(visit: Visit) -> Reply:
    await check_runs_the_server(visit)
    with files.scratch_file() as path:
        await visit.site.workers.run("backup", write_snapshot, visit.site.settings.database, path)
        return await send_file(path, f"tourney-{visit.db.clock():%Y%m%d-%H%M}.db")


async def send_file(path: Path, name: str) -> Reply:
    return download(await asyncio.to_thread(path.read_bytes), files.MEDIA_TYPE, name)


async def restore(visit: Visit, path: Path) -> restoring.Restored:
    await check_runs_the_server(visit)
    return await visit.db.write(restoring.restore, visit.site.settings.database, path)


async def comparison(visit: Visit, path: Path) -> str:
    await check_runs_the_server(visit)
    return await visit.db.read(restoring.comparison, path)


async def restore_upload(visit: Visit, body: bytes, replace: bool) -> restoring.Restored:
    with files.scratch_file() as path:
        await asyncio.to_thread(path.write_bytes, body)
        if not replace:
            raise NotNow(await comparison(visit, path), "replace")
        return await restore(visit, path)


async def export_event(visit: Visit, event_id: str) -> Reply:
    with files.scratch_file() as path:
        name = await visit.db.read(event_files.export_event, visit.site.settings.database, event_id, path)
        return await send_file(path, f"{name}.tourney")


async def import_event(visit: Visit, body: bytes, replace: bool) -> EventView:
    database = visit.site.settings.database
    with files.scratch_file() as path:
        await asyncio.to_thread(path.write_bytes, body)
        return await visit.db.write(
            lambda tx: EventView.of(
                event_files.import_event(tx, database, path, replace, visit.actor), visit.address
            )
        )
