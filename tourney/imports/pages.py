"""Importing a sheet: choosing it, its preview, and what came of it."""

from litestar import get, post
from litestar.datastructures import UploadFile
from litestar.params import FromPath, FromQuery

from engine.words import _
from tourney.access.guards import desk
from tourney.entries.places import STATUS_WORDS, sizes
from tourney.entries.replies import desk_page
from tourney.entries.sheets import MEANINGS, MOST_BYTES, MOST_ROWS, ColumnRole, SheetColumn, tidy
from tourney.entries.tables import Import
from tourney.events.tables import Competition
from tourney.imports import service, steps
from tourney.imports.schemas import ImportChoices, ImportConfirmation, ImportView, NewImport
from tourney.storage.transaction import Tx
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered

_ROWS_SHOWN = 100


@get("/manage/competitions/{competition_id:str}/import", guards=[desk])
@rendered
def new_import_page(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit) -> Page:
    return desk_page(
        "entries/import.html",
        visit,
        tx.find(Competition, competition_id),
        earlier=[sheet for sheet in service.imports_of(tx, competition_id) if sheet.status != "preview"],
        most_bytes=MOST_BYTES,
        most_rows=MOST_ROWS,
    )


@post(
    "/manage/competitions/{competition_id:str}/import",
    guards=[desk],
    request_max_body_size=steps.MOST_BODY_BYTES,
)
async def start_import_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    new = NewImport(text=visit.text("text").rstrip())
    for file in visit.typed.get("file", []):
        if isinstance(file, UploadFile) and file.filename:
            new.file, new.filename = await file.read(), tidy(file.filename)[:200]
    return visit.redirect(url("import_page", await steps.start(visit, competition_id, new)))


def _readings(view: ImportView, competition: Competition) -> dict[str, str]:
    """Every way to read a column, as "role" or "role:player"."""
    players = max([sizes(competition)[0], 2, *(column.player or 0 for column in view.columns)])
    players += sizes(competition)[1] > players
    columns = [SheetColumn(0, "", role) for role in ColumnRole if not role.personal]
    columns[1:1] = [
        SheetColumn(0, "", role, n + 1) for n in range(players) for role in ColumnRole if role.personal
    ]
    return {f"{column.role}:{column.player or ''}": column.meaning for column in columns}


@get("/manage/imports/{import_id:str}", guards=[desk])
@rendered
def import_page(
    tx: Tx, import_id: FromPath[str], visit: CurrentVisit, whole: FromQuery[bool] = False
) -> Page:
    competition = tx.find(Import, import_id).competition
    view = ImportView.of(tx, import_id, visit.actor)
    return desk_page(
        "entries/preview.html" if view.status == "preview" else "entries/imported.html",
        visit,
        competition,
        sheet=view,
        tabs={tab: tab for tab in view.tabs},
        readings=_readings(view, competition),
        competitions={one.id: one.name for one in competition.event.competitions},
        needs={one.id: one.eligibility.needs for one in competition.event.competitions},
        meanings={
            "status": {
                status: _(words) for status, words in STATUS_WORDS.items() if status in MEANINGS["status"]
            },
            "payment": {"paid": _("Paid"), "unpaid": _("Not paid")},
        },
        most=None if whole else _ROWS_SHOWN,
    )


@post("/manage/imports/{import_id:str}/choices", guards=[desk])
async def import_choices_form(import_id: FromPath[str], visit: CurrentVisit) -> Reply:
    columns = {}
    for name in visit.typed:
        if name.startswith("columns."):
            role, _colon, player = visit.text(name).partition(":")
            columns[name.removeprefix("columns.")] = {"role": role, "player": player or None}
    asked = (name.removeprefix("wordings.") for name in visit.typed if name.startswith("wordings."))
    meanings = {visit.text(f"wordings.{place}"): visit.text(f"meanings.{place}") for place in asked}
    choices = visit.form(ImportChoices, columns=columns, meanings=meanings)
    # What was chosen for one tab or header says nothing about another.
    if (choices.tab or "") != visit.text("shown_tab"):
        choices.header_row, choices.columns = None, {}
    elif visit.text("header_row") != visit.text("shown_header_row"):
        choices.columns = {}
    await steps.choose(visit, import_id, choices)
    return visit.redirect_back(_("The preview is up to date."))


@post("/manage/imports/{import_id:str}/confirmation", guards=[desk])
async def confirm_import_form(import_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await steps.confirm(visit, import_id, visit.form(ImportConfirmation))
    return visit.redirect_back()


@post("/manage/imports/{import_id:str}/undo", guards=[desk])
async def undo_import_form(import_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(service.undo_import, import_id, visit.actor)
    return visit.redirect_back(_("The import is undone."))
