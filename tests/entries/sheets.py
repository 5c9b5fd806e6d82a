"""Ways to write a sheet in a test, and to look at what was read."""

import io
import zipfile
from pathlib import Path
from textwrap import dedent
from xml.sax.saxutils import escape

import xlsxwriter

from tourney.entries.sheets import SheetOptions, read_sheet

SHEETS = Path(__file__).parents[1] / "cases" / "sheets"


def read(source, **options):
    """Read a sheet, and check that each of its rows was accounted for."""
    reading = read_sheet(
        dedent(source).lstrip("\n") if isinstance(source, str) else source, SheetOptions(**options)
    )
    used = {row for entry in reading.entries for row in entry.rows} | set(rows(reading.held))
    rest = rows(reading.ignored) + ([reading.header_row] if reading.header_row else [])
    assert used | set(rest) == set(range(1, reading.row_count + 1))
    return reading


def teams(reading):
    return [" + ".join(player.name for player in entry.players) for entry in reading.entries]


def rows(remarks):
    return [remark.row for remark in remarks]


def xlsx(**tabs):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, lines in tabs.items():
            sheet = book.add_worksheet(name)
            for number, line in lines.items() if isinstance(lines, dict) else enumerate(lines):
                sheet.write_row(number, 0, line)
    return file.getvalue()


def ods(lines, repeated=1, hidden=()):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}"'
        + (' table:visibility="filter">' if number in hidden else ">")
        + "".join(cell.format(escape(text)) for text in line)
        + "</table:table-row>"
        for number, line in enumerate(lines, 1)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest/>")
        package.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="Entries">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()
