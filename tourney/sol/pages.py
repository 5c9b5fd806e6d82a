"""Importing a file of SoL's with a preview, and what to know before exporting one."""

from contextlib import suppress

from litestar import get, post
from litestar.params import FromPath
from sqlalchemy import delete

from engine.refusals import Impossible
from tourney.access.guards import organizers, owners
from tourney.events.frames import manage_frame, organization_frame
from tourney.events.tables import Event
from tourney.seasons.tables import Season
from tourney.sol import steps
from tourney.sol.importing import SolImportView
from tourney.sol.reading import MOST_BYTES, SQLITE
from tourney.sol.tables import SolUpload
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, Visit, rendered


def _page(tx: Tx, actor: Actor, view: SolImportView | None = None, upload: str | None = None) -> Page:
    return Page("sol/import.html", organization_frame(tx, actor, "events"), view=view, upload=upload)


@get("/manage/sol", guards=[owners])
async def sol_import_page(visit: CurrentVisit) -> Reply:
    return await visit.render(_page, visit.actor)


@post("/manage/sol", guards=[owners], request_max_body_size=MOST_BYTES)
async def preview_sol_form(visit: CurrentVisit) -> Reply:
    return await _preview(visit, await visit.upload("file").read())


async def preview_if_sols(visit: Visit, body: bytes) -> Reply | None:
    """For a box that expects a file of Tourney's own."""
    if not body.startswith(SQLITE):
        with suppress(Impossible):
            return await _preview(visit, body[: MOST_BYTES + 1])
    return None


async def _preview(visit: Visit, body: bytes) -> Reply:
    view = await steps.preview(visit, body)

    def keep(tx: Tx) -> str:
        tx.execute(delete(SolUpload).filter_by(organization_id=visit.actor.organization_id))
        return tx.insert(SolUpload(organization_id=visit.actor.organization_id, body=body)).id

    return await visit.render(_page, visit.actor, view, await visit.db.write(keep))


@post("/manage/sol-uploads/{sol_upload_id:str}", guards=[owners])
async def import_sol_form(sol_upload_id: FromPath[str], visit: CurrentVisit) -> Reply:
    view = await steps.run(visit, await visit.db.read(lambda tx: tx.find(SolUpload, sol_upload_id).body))
    await visit.db.write(lambda tx: tx.execute(delete(SolUpload).filter_by(id=sol_upload_id)))
    return await visit.render(_page, visit.actor, view)


@get("/manage/events/{event_id:str}/sol", guards=[organizers])
@rendered
def event_for_sol_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    frame = manage_frame(tx.find(Event, event_id), None, visit.actor, "settings")
    return Page(
        "sol/export.html",
        frame,
        export=steps.export(tx, Event, event_id),
        file=url("event_for_sol", event_id),
    )


@get("/manage/seasons/{season_id:str}/sol", guards=[owners])
@rendered
def season_for_sol_page(tx: Tx, season_id: FromPath[str], visit: CurrentVisit) -> Page:
    frame = organization_frame(tx, visit.actor, "events")
    return Page(
        "sol/export.html",
        frame,
        export=steps.export(tx, Season, season_id),
        file=url("season_for_sol", season_id),
    )
