"""What is sent and answered about imports."""

from datetime import datetime
from typing import Annotated, Self

from msgspec import Meta, Struct, field

from tourney.entries import sheets
from tourney.entries.imports.preview import ImportCategoryView, preview_import
from tourney.entries.sheets import ColumnChoice, RowRemark, SheetColumn
from tourney.entries.tables import Import, ImportStatus
from tourney.storage.transaction import Tx
from tourney.web.shapes import Id, Input, Line


class NewImport(Input):
    """Give pasted `text`, or a `file` in base64."""

    text: str | None = None
    file: bytes | None = None
    filename: Line = ""


class ImportChoices(Input):
    """How to read the sheet. What is left out is worked out from it.

    `columns` go by number, from 1; `header_row` 0 means none. `targets` gives a category's key a
    competition's id, or "" to leave it out. `match_names` takes a name that one player of the event has
    for that player.
    """

    tab: Line | None = None
    header_row: Annotated[int, Meta(ge=0, le=sheets.MOST_ROWS)] | None = None
    encoding: Id | None = None
    columns: dict[int, ColumnChoice] = field(default_factory=dict)
    targets: dict[str, Line] = field(default_factory=dict)
    match_names: bool = False


class ImportConfirmation(Input):
    """`paid` records the sheet's amounts as received. `entries` is how many the preview showed."""

    paid: bool = False
    entries: int | None = None


class ImportSummaryView(Struct):
    id: str
    filename: str
    status: ImportStatus
    at: datetime
    added: int


class ImportProgressView(Struct):
    """Entries written so far, and in all. Both are 0 unless this server is writing them."""

    done: int = 0
    total: int = 0


class ImportEntryView(Struct):
    competition: str
    entry: sheets.SheetEntry


class ImportView(ImportSummaryView):
    """In a preview, `entries` are those to be added. Rows that are already entered are in `ignored`.

    `already` counts those rows, `recognised` the players who are known, and `same_names` those whom
    `match_names` takes for known.
    """

    columns: list[SheetColumn]
    tab: str | None
    tabs: list[str]
    header_row: int | None
    encoding: str | None
    notes: list[str]
    warnings: list[RowRemark]
    held: list[RowRemark]
    ignored: list[RowRemark]
    entries: list[ImportEntryView] = field(default_factory=list)
    categories: list[ImportCategoryView] = field(default_factory=list)
    already: int = 0
    recognised: int = 0
    same_names: int = 0
    match_names: bool = False

    @classmethod
    def of(cls, tx: Tx, import_id: str) -> Self:
        sheet = tx.find(Import, import_id)
        summary = {name: getattr(sheet, name) for name in ImportSummaryView.__struct_fields__}
        read = ("columns", "tab", "tabs", "header_row", "encoding", "notes", "warnings", "held", "ignored")
        view = cls(**summary, **{name: getattr(sheet.reading, name) for name in read})
        if sheet.status == "preview":
            preview = preview_import(tx, sheet)
            view.entries = [ImportEntryView(one.competition.id, one.source) for one in preview.additions]
            view.held, view.ignored = preview.held, sorted(view.ignored + preview.already)
            view.categories, view.already = preview.categories, len(preview.already)
            view.match_names = sheet.match_names
            view.recognised, view.same_names = preview.recognised, preview.same_names
        return view
