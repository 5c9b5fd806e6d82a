"""Backups and event files over the API. A file is the whole body of its request or answer."""

from litestar import delete, get, post
from litestar.params import FromPath, FromQuery
from msgspec import Struct

from tourney.access.actors import issue_token
from tourney.access.guards import organizers, owners
from tourney.backups import renewal, service
from tourney.backups.files import MEDIA_TYPE, MOST_BYTES
from tourney.backups.folder import BackupView, kept_backups, kept_file
from tourney.events.schemas import EventView
from tourney.storage.transaction import Tx
from tourney.web.responses import Reply
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit, writing


class RestorationView(Struct):
    kept: str
    """The name of the backup of what was replaced."""
    warning: str
    """Empty, unless revoked keys may be back. `POST /renewal` then renews them all."""


class RenewalView(Struct):
    token: str
    """A new API token, since the others have ended."""


@get("/backup", guards=[owners], media_type=MEDIA_TYPE)
async def new_backup(visit: CurrentVisit) -> Reply:
    """A backup of the whole server, as it is now."""
    return await service.new_backup(visit)


@get("/backups", guards=[owners])
async def list_backups(visit: CurrentVisit, limit: Limit = None) -> Items[BackupView]:
    """The backups that the server has kept, newest first."""
    await service.check_runs_the_server(visit)
    return Items.of(kept_backups(visit.site.settings.database, visit.actor.organization_id), limit)


@get("/backups/{name:str}", guards=[owners], media_type=MEDIA_TYPE)
async def read_backup(name: FromPath[str], visit: CurrentVisit) -> Reply:
    """One of the kept backups."""
    await service.check_runs_the_server(visit)
    return await service.send_file(
        kept_file(visit.site.settings.database, visit.actor.organization_id, name), name
    )


@post("/restorations", guards=[owners], request_max_body_size=MOST_BYTES)
async def restore_backup(visit: CurrentVisit, replace: FromQuery[bool] = True) -> RestorationView:
    """Replace everything with the backup that is sent. What has been revoked or erased since stays so.

    With `replace=false` it changes nothing, and answers 409 with what would be lost.
    """
    done = await service.restore_upload(visit, await visit.request.body(), replace)
    return RestorationView(done.kept.name, done.warning)


@post("/renewal", guards=[owners])
@writing
def renew_everything(tx: Tx, visit: CurrentVisit) -> RenewalView:
    """Replace every slip and private link, and end every token, invitation and other sign-in."""
    renewal.renew_everything(tx, visit.actor)
    return RenewalView(issue_token(tx, visit.actor.organization_id or "", visit.actor.name)[1])


@delete("/renewal", guards=[owners])
async def decline_renewal(visit: CurrentVisit) -> None:
    """Say that nothing had been revoked, so that the pages stop offering a renewal after a restore."""
    await visit.db.write(renewal.keep_keys, visit.actor)


@get("/events/{event_id:str}/file", guards=[organizers], media_type=MEDIA_TYPE)
async def export_event(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    """The event in one file, to import on another server."""
    return await service.export_event(visit, event_id)


@post("/event-files", guards=[owners], request_max_body_size=MOST_BYTES)
async def import_event(visit: CurrentVisit, replace: FromQuery[bool] = False) -> EventView:
    """Import the event file that is sent. If it is here already, answers 409 until `replace` is true."""
    return await service.import_event(visit, await visit.request.body(), replace)
