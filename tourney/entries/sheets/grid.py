"""Walks down a table, and sets apart the rows that are not entries."""

import re

from engine.words import _
from tourney.entries.sheets.categories import is_category, size_named
from tourney.entries.sheets.cells import fold, read_moments
from tourney.entries.sheets.columns import apply_choices, read_columns
from tourney.entries.sheets.files import Rows
from tourney.entries.sheets.headers import has_known_word, is_plain_header, stacked, understand
from tourney.entries.sheets.people import could_be_month_first, read_birthdays
from tourney.entries.sheets.rows import RowReader
from tourney.entries.sheets.shapes import NAMING, ColumnRole, Draft, Reading, SheetColumn, SheetOptions

_TOTAL = re.compile(
    r"((grand|sub) ?)?(totals?|sum|count|(no|number) of|gesamt|summe|कुल|एकूण)"
    r"( (of|no|number|teams?|entries|players|participants|pairs|amount|fees?|paid|"
    r"collected|collection|received|rs|\d+))*"
)
_FOOTER = re.compile(r"(note|signature|signed|page \d+|(prepared|checked|verified|approved) by)\b")


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(fold(text)))


def read_grid(rows: Rows, header_at: int | None, options: SheetOptions, reading: Reading) -> list[Draft]:
    """`header_at` is the index of the header row, if there is one."""
    start = 0 if header_at is None else header_at + 1
    header = [] if header_at is None else rows[header_at]
    heading = ""
    for number, row in enumerate(rows[: header_at or 0], 1):
        text = " ".join(filter(None, row))
        heading = text if is_category(text) else heading
        reading.team_size = reading.team_size or (None if heading else size_named(text[:200]))
        reading.ignore(number, _("It is above the header.") if text else _("It is blank."))
    titles = stacked(rows[header_at - 1], header) if header_at else header
    reading.header_row = start or None
    reading.columns = read_columns(titles, rows[start:], reading.team_size)
    apply_choices(reading.columns, options.columns)
    if not any(column.role in NAMING for column in reading.columns):
        reading.notes.append(
            _("No column seems to hold the players' names. Choose one, or name it “Player”.")
        )
    birthdays = _birthdays(rows[start:], reading)
    reader = RowReader(reading.columns, reading.team_size, options, reading, birthdays)
    drafts: list[Draft] = []
    for number, row in enumerate(rows[start:], start + 1):
        cells = [cell for cell in row if cell]
        if len(cells) == 1 and is_category(cells[0]):
            heading = cells[0]
            reading.ignore(number, _("It names the category of the rows below."))
        elif reason := _not_an_entry(row, header, reader.columns):
            reading.ignore(number, reason)
        elif header and _is_new_header(row, header):
            header = row
            columns = read_columns(header, rows[number : number + 50], reading.team_size)
            reader = RowReader(columns, reading.team_size, options, reading, birthdays)
            reading.ignore(number, _("It is a new header, and the rows below are read by it."))
        elif any(row[len(reader.columns) :]):
            reading.hold(
                [number],
                _("It has more cells than the header, so they may have slipped. Put quotes around its text."),
            )
        else:
            drafts += reader.read([number], row, heading)
    for column in reading.columns:
        if column.role is ColumnRole.TIMESTAMP:
            times = ["".join(rows[draft.row - 1][column.number - 1 : column.number]) for draft in drafts]
            for draft, sent in zip(drafts, read_moments(times), strict=True):
                # Saving again may swap day and month, or drop the seconds.
                digits = [f"{at:%y} {min(at.day, at.month)} {max(at.day, at.month)} {at:%H%M}" for at in sent]
                draft.sent, draft.entry.sent = sent, next(iter(digits), None)
    return drafts


def _birthdays(rows: Rows, reading: Reading) -> dict[str, str | None]:
    """Each cell's date. The order of day and month is decided for them all together."""
    places = [column.number - 1 for column in reading.columns if column.role is ColumnRole.BORN_ON]
    cells = [*{cell for row in rows for place in places for cell in row[place : place + 1]}]
    if could_be_month_first(cells):
        reading.notes.append(
            _(
                "The birth dates could have the month first, and were read with the day first. "
                "If that is wrong, write them as 2001-09-30."
            )
        )
    return dict(zip(cells, read_birthdays(cells), strict=True))


def _not_an_entry(row: list[str], header: list[str], columns: list[SheetColumn]) -> str | None:
    if not any(cell.strip("-=_:|`") for cell in row) or row[0].startswith("```"):
        return _("It is blank.")
    filled = [(column, cell) for column, cell in zip(columns, row, strict=False) if cell]
    same = sum(fold(cell) == fold(title) for cell, title in zip(row, header, strict=False) if cell)
    if same and same == sum(map(bool, row)):
        return _("It repeats the header.")
    people = [cell for column, cell in filled if column.role in NAMING and re.search(r"[^\W\d]", cell)]
    if any(is_total(cell) for _column, cell in filled[:3]) and all(map(is_total, people)):
        return _("It is a total.")
    if len(filled) == 1 and _FOOTER.match(fold(filled[0][1])):
        return _("It is a remark, and names no player.")
    if people or any(row[len(columns) :]):
        return None
    if all(fold(cell) in ("", "false") or fold(cell).isdecimal() for _column, cell in filled):
        if all(column.role is ColumnRole.PAID for column, _cell in filled):
            return _("It is a total.")
        if not any(
            column.role in (ColumnRole.TEAM, ColumnRole.PHONE, ColumnRole.ID) for column, _cell in filled
        ):
            return _("It has only a number.")
    if len(filled) == 1 and (filled[0][0].role is not ColumnRole.TEAM or _is_remark(filled[0][1])):
        column = filled[0][0]
        if not column.role.personal:
            return _("It is a remark, and names no player.")
    return None


def _is_new_header(row: list[str], header: list[str]) -> bool:
    """A trial sheet may have "Player 3" for a name, so numbered cells must share one with the old header."""
    cells = [cell for cell in row if cell]
    is_worded = all(has_known_word(cell) and not re.search(r"\d|\b\w$", cell) for cell in cells)
    return (is_worded or not set(cells).isdisjoint(header)) and is_plain_header(row)


def _is_remark(text: str) -> bool:
    return len(text.split()) > 5 or ":" in text or understand(text).plain
