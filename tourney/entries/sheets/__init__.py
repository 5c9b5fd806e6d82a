"""Reads an entry list as organizers have it, and says what became of every row. Needs no database."""

from tourney.entries.sheets.categories import read_categories
from tourney.entries.sheets.cells import EMAIL, fold, id_key, read_phone, tidy
from tourney.entries.sheets.files import MOST_BYTES, MOST_ROWS, check_size
from tourney.entries.sheets.people import nation_name, read_birthdays, read_nation
from tourney.entries.sheets.reader import read_sheet
from tourney.entries.sheets.shapes import (
    ANSWER_MARK,
    MOST_PLAYERS,
    ColumnChoice,
    ColumnRole,
    Reading,
    RowRemark,
    SheetColumn,
    SheetEntry,
    SheetOptions,
    SheetPlayer,
    Wording,
)
from tourney.entries.sheets.wordings import MEANINGS

__all__ = [
    "ANSWER_MARK",
    "EMAIL",
    "MEANINGS",
    "MOST_BYTES",
    "MOST_PLAYERS",
    "MOST_ROWS",
    "ColumnChoice",
    "ColumnRole",
    "Reading",
    "RowRemark",
    "SheetColumn",
    "SheetEntry",
    "SheetOptions",
    "SheetPlayer",
    "Wording",
    "check_size",
    "fold",
    "id_key",
    "nation_name",
    "read_birthdays",
    "read_categories",
    "read_nation",
    "read_phone",
    "read_sheet",
    "tidy",
]
