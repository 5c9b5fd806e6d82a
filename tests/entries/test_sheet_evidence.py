"""Nothing becomes public, paid or accepted without good evidence, however the sheet is saved."""

import csv
import io
import json
from pathlib import Path

import pytest

from tests.entries.sheets import SHEETS, ods, read, rows, teams, xlsx

CASES = json.loads((SHEETS / "expected.json").read_text("utf-8"))
PLAIN = [name for name, case in CASES.items() if name.endswith(".csv") and "encoding" not in case]


def saved(lines, delimiter, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(lines)
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize("name", PLAIN)
def test_a_sheet_reads_the_same_however_it_is_saved(name):
    lines = list(csv.reader((SHEETS / name).read_text("utf-8").splitlines()))
    shouted = [[cell.upper() for cell in lines[0]], *lines[1:]]

    def outcome(data):
        reading = read(data)
        entries = [
            (one.rows, one.name, one.players, one.status, one.rating, one.says_paid)
            for one in reading.entries
        ]
        return entries, rows(reading.held), rows(reading.warnings)

    files = [
        saved(lines, ";", "cp1252"),
        saved(lines, "\t", "utf-16"),
        saved(shouted, ",", "utf-8-sig"),
        xlsx(Entries=lines),
        ods(lines),
    ]
    assert [outcome(data) for data in files] == [outcome((SHEETS / name).read_bytes())] * len(files)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Food group", "Veg|Jain|Veg"),
        ("Favourite team", "Mumbai Indians|Chennai|Kolkata"),
        ("Team colour", "Red|Blue|Green"),
        ("House address", "Shanti Niwas|Rose Villa|Hill View"),
        ("Favourite player", "Maria Irudayam|Rashmi Kumari|Yogesh Pardeshi"),
        ("Doctor's name", "Dr Rao|Dr Shah|Dr Iyer"),
        ("School board", "CBSE|ICSE|State"),
        ("Partner wish", "Anyone good|my friend|Someone tall"),
        ("Marital status", "Single parent|Married|Widowed"),
    ],
)
@pytest.mark.parametrize("first", [True, False])
def test_a_column_that_only_sounds_like_a_name_is_kept_private(header, cells, first):
    lines = zip(["Name", "Asha", "Ravi", "Om"], [header, *cells.split("|")], strict=True)

    reading = read("\n".join(",".join(line[:: -1 if first else 1]) for line in lines))

    assert teams(reading) == ["Asha", "Ravi", "Om"]
    assert {(one.name, one.club, *one.answers) for one in reading.entries} == {(None, None, header)}


@pytest.mark.parametrize(
    ("cell", "is_paid"),
    [
        *(
            (cell, True)
            for cell in ("Paid", "paid by GPay", "✅", "Rs 40 cash", "SUCCESS", "Payment done", "40/-")
        ),
        *((cell, False) for cell in ("Not paid", "Pending", "Failed", "0", "-", "No")),
        *(
            (cell, None)
            for cell in ("Paid?", "will pay cash", "40 due", "paid half", "Refunded", "cash tomorrow", "50%")
        ),
    ],
)
def test_a_payment_cell_counts_only_if_it_is_plain(cell, is_paid):
    reading = read(f"Name,Payment\nAsha,{cell}")

    assert (reading.entries[0].says_paid, bool(reading.warnings)) == (bool(is_paid), is_paid is None)


@pytest.mark.parametrize(
    "remark", ["(half paid)", "- yet to be paid", "not paid", "(paid tomorrow)", "will pay"]
)
def test_nor_does_a_remark_in_a_chat(remark):
    reading = read(f"1. Asha & Ravi {remark}\n2. Om & Ira (paid)")

    assert teams(reading) == ["Asha + Ravi", "Om + Ira"]
    assert [one.says_paid for one in reading.entries] == [False, True]


def test_hidden_rows_are_held_in_every_kind_of_workbook_unless_they_are_asked_for():
    lines = [["Player 1", "Player 2"], ["Asha", "Ravi"], ["Tej", "Mira"], ["Om", "Ira"]]

    for data in (Path(__file__).with_name("filtered.xls").read_bytes(), ods(lines, hidden=[3])):
        assert (teams(read(data)), rows(read(data).held)) == (["Asha + Ravi", "Om + Ira"], [3])
        assert len(read(data, hidden_rows=True).entries) == 3
