"""Backups and event files over the API. A file is the whole body of its request or answer."""

from litestar import get, post
from litestar.params import FromPath, FromQuery
from msgspec import Struct

from tourney.access.guards import organizers, owners
from tourney.backups import service
from tourney.backups.files import MEDIA_TYPE, MOST_BYTES
from tourney.backups.folder import BackupView, kept_backups, kept_file
from tourney.events.schemas import EventView
from tourney.web.responses import Reply
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit


class RestorationView(Struct):
    kept: str
    """The name of the backup of what was replaced."""


@get("/backup", guards=[owners], media_type=MEDIA_TYPE)
async def new_backup(visit: CurrentVisit) -> Reply:
    """A backup of the whole server, as it is now."""
    return await service.new_backup(visit)


@get("/backups", guards=[owners])
async def list_backups(visit: CurrentVisit, limit: Limit = None) -> Items[BackupView]:
    """The backups that the server has kept, newest first."""
    await service.check_runs_the_server(visit)
    return Items.of(kept_backups(visit.site.settings.database), limit)


@get("/backups/{name:str}", guards=[owners], media_type=MEDIA_TYPE)
async def read_backup(name: FromPath[str], visit: CurrentVisit) -> Reply:
    """One of the kept backups."""
    await service.check_runs_the_server(visit)
    return await service.send_file(kept_file(visit.site.settings.database, name), name)


@post("/restorations", guards=[owners], request_max_body_size=MOST_BYTES)
async def restore_backup(visit: CurrentVisit) -> RestorationView:
    """Replace everything with the backup that is sent, accounts and tokens included."""
    return RestorationView(await service.restore_upload(visit, await visit.request.body()))


@get("/events/{event_id:str}/file", guards=[organizers], media_type=MEDIA_TYPE)
async def export_event(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    """The event in one file, to import on another server."""
    return await service.export_event(visit, event_id)


@post("/event-files", guards=[owners], request_max_body_size=MOST_BYTES)
async def import_event(visit: CurrentVisit, replace: FromQuery[bool] = False) -> EventView:
    """Import the event file that is sent. If it is here already, answers 409 until `replace` is true."""
    return await service.import_event(visit, await visit.request.body(), replace)
