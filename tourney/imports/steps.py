"""The steps of an import that pages and API share. Sheets are read in a worker, outside any transaction."""

from msgspec import structs

from engine.refusals import Impossible
from engine.words import _
from tourney.entries.places import sizes
from tourney.entries.recognition import region_of
from tourney.entries.sheets import MOST_BYTES, Reading, SheetOptions, check_size, read_sheet
from tourney.entries.tables import Import
from tourney.events.tables import Competition
from tourney.imports import service
from tourney.imports.schemas import (
    ImportChoices,
    ImportConfirmation,
    ImportProgressView,
    ImportView,
    NewImport,
)
from tourney.storage.transaction import Tx
from tourney.web.visit import Visit

MOST_BODY_BYTES = MOST_BYTES * 3 // 2
"""Room for base64, so that a file just past the limit gets the sentence about files."""

_QUICK_BYTES = 8_000
_running: dict[str, ImportProgressView] = {}


async def _read(visit: Visit, source: bytes, options: SheetOptions) -> Reading:
    # A short text is read sooner than a worker starts. A workbook's size says nothing of its content.
    if len(source) < _QUICK_BYTES and b"\0" not in source:
        return read_sheet(source, options)
    return await visit.site.workers.run("sheets", read_sheet, source, options)


async def start(visit: Visit, competition_id: str, new: NewImport) -> str:
    """Read a sheet and keep it as a preview. Gives the import's id."""
    if bool(new.text) == bool(new.file):
        raise Impossible(_("Choose a file or paste a list, one or the other."), "file")
    source = new.file or (new.text or "").encode(errors="replace")
    check_size(len(source))

    def options_for(tx: Tx) -> SheetOptions:
        competition = tx.find(Competition, competition_id)
        fewest, most = sizes(competition)
        earlier = [one for one in service.imports_of(tx, competition_id) if one.status == "done"]
        return SheetOptions(
            team_size=fewest if fewest == most else None,
            region=region_of(competition.event),
            meanings={
                key: meaning for one in reversed(earlier) for key, meaning in one.options.meanings.items()
            },
        )

    options = await visit.db.read(options_for)
    reading = await _read(visit, source, options)
    name = new.filename or (_("a pasted list") if new.text else _("a sheet"))
    return await visit.db.write(service.keep_preview, competition_id, name, source, options, reading)


async def choose(visit: Visit, import_id: str, choices: ImportChoices) -> None:
    def kept(tx: Tx) -> tuple[bytes, SheetOptions, Reading]:
        sheet = service.as_preview(tx.find(Import, import_id))
        return sheet.source, sheet.options, sheet.reading

    source, before, reading = await visit.db.read(kept)
    options = structs.replace(
        before,
        tab=choices.tab,
        header_row=choices.header_row,
        encoding=choices.encoding,
        columns=choices.columns,
        meanings={key: meaning for key, meaning in choices.meanings.items() if meaning},
        hidden_rows=choices.hidden_rows,
    )
    if options != before:
        reading = await _read(visit, source, options)
    await visit.db.write(service.change_preview, import_id, choices, options, reading)


async def confirm(visit: Visit, import_id: str, confirmed: ImportConfirmation) -> None:
    def tell(done: int, total: int) -> None:
        _running[import_id] = ImportProgressView(done, total)

    try:
        await visit.db.write(service.run_import, import_id, confirmed, tell, visit.actor)
    finally:
        _running.pop(import_id, None)


def progress_of(import_id: str) -> ImportProgressView:
    return _running.get(import_id, ImportProgressView())


async def check_readable(visit: Visit, text: str, field: str) -> None:
    try:
        await _read(visit, text.encode(errors="replace"), SheetOptions())
    except Impossible as refusal:
        raise Impossible(refusal.message, field) from refusal


async def import_unless_doubtful(visit: Visit, competition_id: str, text: str) -> str | None:
    """Gives the id of the preview, if there is anything in it to look at first."""
    import_id = await start(visit, competition_id, NewImport(text=text))
    view = await visit.db.read(ImportView.of, import_id, visit.actor)
    if view.held or view.warnings or view.payments or view.same_names or len(view.entries) < 2:
        return import_id
    await confirm(visit, import_id, ImportConfirmation())
    return None
