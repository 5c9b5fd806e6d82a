"""Reads an entry list as organizers have it, and says what became of every row. Needs no database."""

from tourney.entries.sheets.cells import fold, read_phone
from tourney.entries.sheets.files import MAX_BYTES, MAX_ROWS
from tourney.entries.sheets.reader import read_sheet
from tourney.entries.sheets.shapes import Choice, Column, Entry, Options, Player, Reading, Remark, Role

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Choice",
    "Column",
    "Entry",
    "Options",
    "Player",
    "Reading",
    "Remark",
    "Role",
    "fold",
    "read_phone",
    "read_sheet",
]
