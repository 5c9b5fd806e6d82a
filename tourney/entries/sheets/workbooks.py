"""Reading XLSX, XLS and ODS files as their spreadsheet shows them."""

import io
import posixpath
import re
import zipfile
import zlib
from collections import defaultdict
from xml.etree.ElementTree import ParseError, fromstring
from xml.parsers import expat

import xlrd
from msgspec import Struct
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from engine.refusals import Impossible
from engine.words import _
from tourney.entries.sheets.files import MOST_ROWS, Rows, check_extent, not_a_sheet, tidied

MOST_UNPACKED = 60 * 2**20
MOST_TABS = 60
HiddenRows = dict[str, set[int]]
"""By tab, counting from 1."""

_XLSX_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br=["\']([A-Za-z]+)(\d{1,9})["\'][^<>]*(?<!/)>')
_XLSX_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row\s(?=[^<>]*?\bhidden=["\'][1t])[^<>]*?\br=["\'](\d{1,9})')


class Tab(Struct):
    name: str
    rows: Rows
    hidden: bool
    hidden_rows: set[int]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes) -> list[Tab]:
    try:
        hidden = _survey_package(data) if data.startswith(b"PK") else _survey_xls(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            if len(book.sheet_names) > MOST_TABS:
                raise Impossible(
                    _(
                        "The file has more than %(limit)s tabs. Save the one you need as CSV.",
                        limit=MOST_TABS,
                    ),
                    "file",
                )
            tabs = []
            for about in book.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet:
                    # A merged cell is read as a CSV file shows it, in its first cell. No range is needed.
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                    last_row, last_column = sheet.end or (0, 0)
                    check_extent(last_row + 1, last_column + 1)
                    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                    rows = tidied([map(_shown, row) for row in cells])
                    is_hidden = about.visible != SheetVisibleEnum.Visible
                    tabs.append(Tab(about.name, rows, is_hidden, hidden.get(about.name, set())))
            return tabs
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        ParseError,
        KeyError,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ) as error:
        raise not_a_sheet() from error
    except BaseException as error:
        # Some damage makes the Rust reader panic, and the class of that exception cannot be imported.
        if type(error).__name__ == "PanicException":
            raise not_a_sheet() from error
        raise


def _survey_package(data: bytes) -> HiddenRows:
    """Measure before loading: the reader fills in the whole rectangle up to the farthest cell."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(part.file_size for part in package.infolist()) > MOST_UNPACKED:
            raise Impossible(
                _(
                    "The file unpacks to more than %(limit)s MB. Save the tab you need as CSV.",
                    limit=MOST_UNPACKED // 2**20,
                ),
                "file",
            )
        hidden: HiddenRows = {}
        for part in package.infolist():
            with package.open(part) as stream:
                content = stream.read(part.file_size + 1)
            if part.filename == "content.xml":
                return _survey_ods(content)
            if b"sheetData" in content:
                if rows := set(map(int, _XLSX_HIDDEN_ROW.findall(content))):
                    hidden[_tab_in(package, part.filename)] = rows
                for cell in _XLSX_CELL.finditer(content):
                    column = 0
                    for letter in cell[1].upper()[:3]:
                        column = column * 26 + letter - 64
                    check_extent(int(cell[2]), column)
        return hidden


def _tab_in(package: zipfile.ZipFile, part: str) -> str:
    links, file = fromstring(package.read("xl/_rels/workbook.xml.rels")), posixpath.basename(part)
    ids = {link.get("Id") for link in links if posixpath.basename(link.get("Target", "")) == file}
    tabs = fromstring(package.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return next((tab.get("name", "") for tab in tabs if ids & set(tab.attrib.values())), "")


def _survey_xls(data: bytes) -> HiddenRows:
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # Damage raises whatever the line that meets it raises.
        raise not_a_sheet() from error
    return {
        tab.name: {row + 1 for row, info in tab.rowinfo_map.items() if info.hidden} for tab in book.sheets()
    }


def _survey_ods(content: bytes) -> HiddenRows:
    hidden: HiddenRows = defaultdict(set)
    tab, row, column = "", 0, 0

    def opened(tag: str, attributes: dict[str, str]) -> None:
        nonlocal tab, row, column
        if tag == "table:table":
            tab, row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            first, row, column = row + 1, row + int(attributes.get("table:number-rows-repeated", 1)), 0
            if attributes.get("table:visibility", "visible") != "visible":
                hidden[tab].update(range(first, min(row, MOST_ROWS) + 1))
        elif tag.endswith("table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                check_extent(row, column)

    parser = expat.ParserCreate()
    parser.StartElementHandler = opened
    parser.Parse(content, True)
    return hidden


def _shown(value: object) -> str:
    """Phones and ids arrive as floats, and must not end in ".0"."""
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e15 else f"{value:.12g}"
    return value.value if isinstance(value, CellError) else str(value)
