"""Bytes to rows of text: the limits, the encodings, the separators and the workbook formats."""

import codecs
import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from xml.parsers import expat

import charset_normalizer
from msgspec import Struct
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from engine.refusals import Impossible
from engine.words import _
from tourney.entries.sheets.cells import tidy

MOST_BYTES = 10 * 2**20
MOST_UNPACKED = 60 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_TABS = 60
LONGEST_CELL = 5_000

Rows = list[list[str]]
_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LATIN = ("cp1252", "mac_roman", "cp1250", "cp850")
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "big5"]
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br=["\']([A-Za-z]+)(\d{1,9})["\'][^<>]*(?<!/)>')


class Tab(Struct):
    name: str
    rows: Rows
    hidden: bool = False


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Impossible(
            _(
                "The file is larger than %(limit)s MB. Remove pictures and other tabs, or save it as CSV.",
                limit=MOST_BYTES // 2**20,
            ),
            "file",
        )


def _check_extent(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise Impossible(
            _("The sheet has more than %(limit)s rows. Split it into smaller files.", limit=MOST_ROWS), "file"
        )
    if columns > MOST_COLUMNS:
        raise Impossible(
            _("The sheet has more than %(limit)s columns. Delete those you do not need.", limit=MOST_COLUMNS),
            "file",
        )


def _not_a_sheet() -> Impossible:
    return Impossible(
        _(
            "The file is damaged, has a password, or is not a sheet. "
            "Save it as CSV, XLSX, XLS or ODS without a password, or paste its text."
        ),
        "file",
    )


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes) -> list[Tab]:
    try:
        if data.startswith(b"PK"):
            _check_package(data)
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
                    _check_extent(last_row + 1, last_column + 1)
                    rows = tidied([map(_shown, row) for row in sheet.to_python(skip_empty_area=False)])
                    tabs.append(Tab(about.name, rows, about.visible != SheetVisibleEnum.Visible))
            return tabs
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ) as error:
        raise _not_a_sheet() from error
    except BaseException as error:
        # Some damage makes the Rust reader panic, and the class of that exception cannot be imported.
        if type(error).__name__ == "PanicException":
            raise _not_a_sheet() from error
        raise


def _check_package(data: bytes) -> None:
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
        for part in package.infolist():
            with package.open(part) as stream:
                content = stream.read(part.file_size + 1)
            if part.filename == "content.xml":
                _check_ods(content)
            elif b"sheetData" in content:
                for cell in _XLSX_CELL.finditer(content):
                    column = 0
                    for letter in cell[1].upper()[:3]:
                        column = column * 26 + letter - 64
                    _check_extent(int(cell[2]), column)


def _check_ods(content: bytes) -> None:
    row = column = 0

    def opened(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column
        if tag == "table:table":
            row = 0
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag.endswith("table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                _check_extent(row, column)

    parser = expat.ParserCreate()
    parser.StartElementHandler = opened
    parser.Parse(content, True)


def _shown(value: object) -> str:
    """Phones and ids arrive as floats, and must not end in ".0"."""
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e15 else f"{value:.12g}"
    return str(value)


def tidied(rows: Iterable[Iterable[str]]) -> Rows:
    result: Rows = []
    for row in rows:
        cells = list(row)
        if any(len(cell) > LONGEST_CELL for cell in cells):
            raise Impossible(
                _(
                    "Row %(row)s has a cell of more than %(limit)s characters. Shorten it.",
                    row=len(result) + 1,
                    limit=LONGEST_CELL,
                ),
                "file",
            )
        _check_extent(len(result) + 1, len(cells) if any(cells[MOST_COLUMNS:]) else 0)
        result.append([cell and tidy(cell) for cell in cells[:MOST_COLUMNS]])
    return result


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text of a file, and the encoding it was read in."""
    encoding = encoding or _encoding(data)
    try:
        text = data.decode(encoding, "replace")
    except (LookupError, ValueError) as error:
        raise Impossible(
            _("“%(name)s” is not an encoding. Try utf-8 or cp1252.", name=encoding), "encoding"
        ) from error
    start = text[:2000].lstrip().lower()
    binary = len(re.findall(r"[\x01-\x08\x0e-\x19]", start)) > 1 + len(start) / 50
    if binary or start.startswith(("%pdf", "{\\rtf", "<!doctype", "<html", "<?xml", "<table", '{"', "[{")):
        raise _not_a_sheet()
    return text, encoding


def _encoding(data: bytes) -> str:
    for mark, name in _BOMS:
        if data.startswith(mark):
            return name
    sample = data[:4000]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    if broken * 4 <= len(text) - len(text.encode("ascii", "ignore")):
        return "utf-8"
    # A few names are too little for a statistical guess between the Latin code pages. There, accents
    # stand alone among plain letters; in other scripts whole words are high bytes.
    words = b" ".join(word[0] for word in islice(re.finditer(rb"[A-Za-z\x80-\xff]{2,}", data), 50_000))
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", words)))
    if in_runs * 2 > len(re.findall(rb"[\x80-\xff]", words)):
        guess = charset_normalizer.from_bytes(data, cp_isolation=_OTHER_SCRIPTS).best()
        if guess:
            return guess.encoding
    return min(_LATIN, key=lambda name: _oddities(words.decode(name, "replace")))


def _oddities(text: str) -> int:
    """How often a word has a symbol or a capital in its middle."""
    return sum(
        (before.islower() and letter.isupper()) or not (letter.isalpha() or letter in "’‘“”–—\xa0€£°´•")
        for before, letter in re.findall(r"(?=(.)([^\x00-\x7f]))", " " + text)
    )


def split_lines(text: str) -> list[str]:
    text = re.sub(r"\r\r\n|\r\n?", "\n", text.replace("\0", "")).removesuffix("\x1a").removesuffix("\n")
    # A quoted cell may hold line breaks, so this is only a first bound on the rows.
    _check_extent(text.count("\n") // 5, 0)
    return text.split("\n")


def split_cells(lines: list[str], delimiter: str) -> Rows:
    """Part lines at a separator. A space stands for columns that are lined up with spaces."""
    if delimiter == " ":
        return tidied(re.split(r" {2,}", line.strip()) for line in lines)
    with suppress(csv.Error):
        ended = (line + "\n" for line in lines)
        return tidied(csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True))
    # A stray quote must not swallow the rows below it.
    return tidied(_loose_cells(line, delimiter) for line in lines)


def _loose_cells(line: str, delimiter: str) -> list[str]:
    if line.count('"') % 2 == 0:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip('"') for cell in line.split(delimiter)]
