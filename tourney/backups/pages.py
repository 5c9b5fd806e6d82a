"""Backups and moving an event, from the pages."""

from litestar import get, post
from litestar.params import FromPath
from sqlalchemy import select

from engine.words import _
from tourney.access.guards import organizers, owners
from tourney.backups import renewal, service
from tourney.backups.files import MOST_BYTES
from tourney.backups.folder import kept_backups, kept_file
from tourney.backups.restoring import Restored
from tourney.events.frames import organization_frame
from tourney.events.tables import Event
from tourney.sol.pages import preview_if_sols
from tourney.storage.snapshots import backup_folder
from tourney.storage.transaction import Tx
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, Visit, rendered


@get("/manage/backups", guards=[owners])
@rendered
def backups_page(tx: Tx, visit: CurrentVisit) -> Page:
    database = visit.site.settings.database
    own = (
        select(Event)
        .where(Event.organization_id == visit.actor.organization_id)
        .order_by(Event.created_at.desc())
    )
    events = tx.scalars(own).all()
    runs_the_server = service.runs_the_server(tx, visit.actor)
    return Page(
        "backups/backups.html",
        organization_frame(tx, visit.actor, "backups"),
        events=events,
        zone=events[0].timezone if events else "UTC",
        runs_the_server=runs_the_server,
        folder=backup_folder(database),
        backups=kept_backups(database, visit.actor.organization_id) if runs_the_server else [],
    )


@get("/manage/backup", guards=[owners])
async def download_backup(visit: CurrentVisit) -> Reply:
    return await service.new_backup(visit)


@get("/manage/backups/{name:str}/restore", guards=[owners])
async def restore_page(name: FromPath[str], visit: CurrentVisit) -> Reply:
    path = kept_file(visit.site.settings.database, visit.actor.organization_id, name)
    shown = {"name": name, "comparison": await service.comparison(visit, path)}
    return await visit.render(
        lambda tx: Page("backups/restore.html", organization_frame(tx, visit.actor, "backups"), (), **shown)
    )


@post("/manage/backups/{name:str}/restore", guards=[owners])
async def restore_kept_backup_form(name: FromPath[str], visit: CurrentVisit) -> Reply:
    return _restored(
        visit,
        await service.restore(
            visit, kept_file(visit.site.settings.database, visit.actor.organization_id, name)
        ),
    )


@post("/manage/restore", guards=[owners], request_max_body_size=MOST_BYTES)
async def restore_uploaded_backup_form(visit: CurrentVisit) -> Reply:
    body = await visit.upload("backup").read()
    if preview := await preview_if_sols(visit, body):
        return preview
    return _restored(visit, await service.restore_upload(visit, body, visit.text("replace") == "true"))


@get("/manage/events/{event_id:str}/export", guards=[organizers])
async def download_event(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    return await service.export_event(visit, event_id)


@post("/manage/import", guards=[owners], request_max_body_size=MOST_BYTES)
async def import_event_form(visit: CurrentVisit) -> Reply:
    body = await visit.upload("file").read()
    if preview := await preview_if_sols(visit, body):
        return preview
    event = await service.import_event(visit, body, visit.text("replace") == "true")
    return visit.redirect(url("event_home_page", event.id), _("%(name)s is imported.", name=event.name))


@post("/manage/renewal", guards=[owners])
async def renew_everything_form(visit: CurrentVisit) -> Reply:
    await visit.db.write(renewal.renew_everything, visit.actor)
    return visit.redirect_back(
        _("Every link and token is renewed. Print the slips and the private links again.")
    )


@post("/manage/renewal/refusal", guards=[owners])
async def decline_renewal_form(visit: CurrentVisit) -> Reply:
    await visit.db.write(renewal.keep_keys, visit.actor)
    return visit.redirect_back()


def _restored(visit: Visit, done: Restored) -> Reply:
    notice = _("The backup is restored. What it replaced is kept in the list below.")
    return visit.redirect(url("backups_page"), done.warning or notice)
