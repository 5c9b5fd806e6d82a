"""Tables as files that Excel opens correctly, in which what users typed stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Literal

import xlsxwriter

from tourney.text.languages import unmarked

Cell = str | int | float | Decimal | None
FileKind = Literal["xlsx", "csv"]

MEDIA_TYPES: dict[FileKind, str] = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
}
_WIDEST = 40


def spreadsheet(kind: FileKind, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    plain: list[Sequence[Cell]] = [
        [unmarked(cell) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows)
    ]
    return (_xlsx if kind == "xlsx" else _csv)(plain)


def _csv(rows: list[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    # Without the byte order mark, Excel reads the file in the computer's old code page.
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: Cell) -> Cell:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def _xlsx(rows: list[Sequence[Cell]]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        widths: dict[int, int] = {}
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if cell is None or cell == "":
                    continue
                write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                write(number, column, cell, None if number else bold)
                widths[column] = max(widths.get(column, 0), len(str(cell)))
        for column, width in widths.items():
            sheet.set_column(column, column, min(width + 2, _WIDEST))
        sheet.freeze_panes(1, 0)
    return file.getvalue()
