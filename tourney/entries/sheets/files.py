"""Bytes to rows of text: the limits, the encodings and the separators."""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress

import chardet

from engine.refusals import Impossible
from engine.words import _
from tourney.entries.sheets.cells import tidy

MOST_BYTES = 10 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 200
LONGEST_CELL = 5_000

Rows = list[list[str]]
# Those that spreadsheets and editors save in.
_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1250 mac_roman cp850 "
    "cp1251 cp1253 cp1254 cp1255 cp1256 cp874 cp932 cp949 gb18030 big5"
)
# A few names are too little to tell the Latin code pages apart, so the commonest has a head start.
_HEAD_START = {"cp1252": 1.15}


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Impossible(
            _(
                "The file is larger than %(limit)s MB. Remove pictures and other tabs, or save it as CSV.",
                limit=MOST_BYTES // 2**20,
            ),
            "file",
        )


def check_extent(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise Impossible(
            _("The sheet has more than %(limit)s rows. Split it into smaller files.", limit=MOST_ROWS), "file"
        )
    if columns > MOST_COLUMNS:
        raise Impossible(
            _("The sheet has more than %(limit)s columns. Delete those you do not need.", limit=MOST_COLUMNS),
            "file",
        )


def not_a_sheet() -> Impossible:
    return Impossible(
        _(
            "The file is damaged, has a password, or is not a sheet. "
            "Save it as CSV, XLSX, XLS or ODS without a password, or paste its text."
        ),
        "file",
    )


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
        check_extent(len(result) + 1, len(cells) if any(cells[MOST_COLUMNS:]) else 0)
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
        raise not_a_sheet()
    return text, encoding


def _encoding(data: bytes) -> str:
    guesses = chardet.detect_all(
        data, True, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS.split(), compat_names=False
    )
    best = max(guesses, key=lambda one: one["confidence"] * _HEAD_START.get(one["encoding"] or "", 1))
    if best["encoding"] is None:
        raise not_a_sheet()
    return best["encoding"].replace("ascii", "utf-8")


def split_lines(text: str) -> list[str]:
    text = re.sub(r"\r\r\n|\r\n?", "\n", text.replace("\0", "")).removesuffix("\x1a").removesuffix("\n")
    # A quoted cell may hold line breaks, so this is only a first bound on the rows.
    check_extent(text.count("\n") // 5, 0)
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
