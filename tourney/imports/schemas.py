"""What is sent and answered about imports."""

from datetime import datetime
from hashlib import sha256
from typing import Annotated, Self

from msgspec import Meta, Struct, field
from sqlalchemy import select

from tourney.entries import sheets
from tourney.entries.places import in_the_draw, is_drawn
from tourney.entries.sheets import ColumnChoice, RowRemark, SheetColumn
from tourney.entries.tables import Change, Entry, Import, ImportStatus
from tourney.events.tables import Competition
from tourney.imports.differences import in_words
from tourney.imports.preview import ImportCategoryView, preview_import
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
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
    for that player. A new preview has it on, so send it to keep it on.
    `meanings` answers `wordings` by their keys: a status, or `paid` or `unpaid`.
    """

    tab: Line | None = None
    header_row: Annotated[int, Meta(ge=0, le=sheets.MOST_ROWS)] | None = None
    encoding: Id | None = None
    columns: dict[int, ColumnChoice] = field(default_factory=dict)
    targets: dict[str, Line] = field(default_factory=dict)
    match_names: bool = False
    meanings: Annotated[dict[str, Line], Meta(max_length=1000)] = field(default_factory=dict)
    hidden_rows: bool = False


class ImportConfirmation(Input):
    """`paid` records the sheet's amounts as received. `entries` and `fingerprint` are as the preview showed.

    `overwrite` has the keys of the changes that may replace an edit made at the desk, and `withdraw` the ids
    of those among `gone` to withdraw.
    """

    paid: bool = False
    entries: int | None = None
    fingerprint: Line | None = None
    overwrite: list[Id] = field(default_factory=list)
    withdraw: list[Id] = field(default_factory=list)


def fingerprint(changes: list[Change]) -> str:
    return sha256(repr([(one.key, one.old, one.new, one.clash) for one in changes]).encode()).hexdigest()[:16]


def _lacks_seats(tx: Tx, sheet: Import, competition: Competition) -> bool:
    added = select(Entry).filter_by(import_id=sheet.id, competition_id=competition.id, status="accepted")
    entries = tx.scalars(added).all() if is_drawn(competition) else []
    return len(in_the_draw(tx, competition, entries)) < len(entries)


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


class ImportChangeView(Struct):
    """With `clash`, the old value was typed at the desk, and stays unless it is overwritten."""

    key: str
    label: str
    old: str
    new: str
    clash: bool


class ImportUpdateView(Struct):
    entry: str
    name: str
    changes: list[ImportChangeView]

    @classmethod
    def of(cls, entry: str, name: str, changes: list[Change]) -> Self:
        shown = [
            ImportChangeView(one.key, one.label, in_words(one, one.old), in_words(one, one.new), one.clash)
            for one in changes
        ]
        return cls(entry, name, shown)


class ImportView(ImportSummaryView):
    """In a preview, `entries` are those to be added. Rows that are already entered are in `ignored`.

    `changed` are the entries whose rows have changed, and `gone` those whose rows have left the sheet.

    `already` counts those rows, `recognised` the players who are known, and `same_names` those whom
    `match_names` takes for known, whose names are in `matched_names`.

    Afterwards, `withdrawn` counts those of `changed` that it withdrew, and `unseated` has the competitions
    whose draws lack an entry that it added.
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
    changed: list[ImportUpdateView] = field(default_factory=list)
    gone: list[ImportUpdateView] = field(default_factory=list)
    fingerprint: str = ""
    payments: int = 0
    """How many rows say that they have paid what the desk has not heard of."""
    wordings: list[sheets.Wording] = field(default_factory=list)
    hidden_rows: int = 0
    reads_hidden_rows: bool = False
    categories: list[ImportCategoryView] = field(default_factory=list)
    already: int = 0
    recognised: int = 0
    same_names: int = 0
    matched_names: list[str] = field(default_factory=list)
    match_names: bool = False
    withdrawn: int = 0
    unseated: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, tx: Tx, import_id: str, by: Actor) -> Self:
        sheet = tx.find(Import, import_id)
        summary = {name: getattr(sheet, name) for name in ImportSummaryView.__struct_fields__}
        read = ("columns", "tab", "tabs", "header_row", "encoding", "notes", "warnings", "held", "ignored")
        view = cls(**summary, **{name: getattr(sheet.reading, name) for name in read})
        view.changed = [
            ImportUpdateView.of(one.entry_id, one.name, one.changes) for one in sheet.changed if one.changes
        ]
        if sheet.status == "preview":
            preview = preview_import(tx, sheet, by)
            changes = [change for one in preview.updates for change in one.changes]
            view.changed = [
                ImportUpdateView.of(one.entry.id, one.entry.name, one.changes)
                for one in preview.updates
                if one.changes
            ]
            view.gone = [ImportUpdateView(entry.id, entry.name, []) for entry in preview.gone]
            view.fingerprint, view.notes = fingerprint(changes), view.notes + preview.notes
            view.payments = sum(one.source.says_paid for one in preview.additions) + sum(
                one.what == "payment" for one in changes
            )
            view.wordings = list(sheet.reading.wordings.values())
            view.hidden_rows, view.reads_hidden_rows = sheet.reading.hidden_rows, sheet.options.hidden_rows
            view.entries = [ImportEntryView(one.competition.id, one.source) for one in preview.additions]
            view.held, view.ignored = preview.held, sorted(view.ignored + preview.already)
            view.categories, view.already = preview.categories, len(preview.already)
            view.match_names = sheet.match_names
            view.recognised, view.same_names = preview.recognised, len(preview.same_names)
            view.matched_names = list(dict.fromkeys(preview.same_names))
            view.warnings = sorted(view.warnings + preview.warnings)
        else:
            view.withdrawn = sum(
                any(change.what == "status" and change.new == "withdrawn" for change in one.changes)
                for one in sheet.changed
            )
            view.unseated = [
                one.id for one in sheet.competition.event.competitions if _lacks_seats(tx, sheet, one)
            ]
        return view
