"""What is unclear is held or warned of, and what is too much is refused."""

import io
import random
import zipfile
from contextlib import suppress
from decimal import Decimal

import pytest

from engine.refusals import Impossible
from tests.entries.sheets import SHEETS, ods, read, rows, teams, xlsx
from tourney.entries.sheets import MOST_BYTES, MOST_ROWS


@pytest.mark.parametrize(
    ("written", "amount"),
    [
        ("Rs.40/-", "40"),
        ("INR 1,200", "1200"),
        ("1,20,000.50", "120000.50"),
        ("1.200,50 €", "1200.50"),
        ("12,5", "12.5"),
        ("1 200", "1200"),
        ("٤٠", "40"),
        ("١٬٢٠٠٫٥٠", "1200.50"),
        ("paid 40 by GPay", "40"),
    ],
)
def test_amounts_are_read_as_people_write_them(written, amount):
    assert read(f"Name;Amount\nAsha;{written}").entries[0].amount == Decimal(amount)


@pytest.mark.parametrize("written", ["1.200", "-40", "2 x 40", "1k", ".50", "forty"])
def test_an_unclear_amount_is_not_guessed(written):
    reading = read(f"Name;Amount\nAsha;{written}")

    assert reading.entries[0].amount is None
    assert written in reading.warnings[0].reason


def test_a_fee_is_claimed_only_where_the_sheet_says_paid():
    reading = read("Name,Fee,Paid?,Mode of payment\nAsha,40,Yes,PhonePe\nRavi,40,not yet,\n")

    assert [(entry.amount, entry.says_paid, entry.method) for entry in reading.entries] == [
        (40, True, "upi"),
        (None, False, None),
    ]


def test_numbers_that_a_spreadsheet_rounded_are_not_taken():
    reading = read("Name,Mobile,UTR No\nAsha,9.19E+11,6E+11\n")

    assert (reading.entries[0].players[0].phone, reading.entries[0].payment_ref) == (None, None)
    assert rows(reading.warnings) == [2, 2]


@pytest.mark.parametrize("written", ["I don't have one", "Will update later", "Not available", "any"])
def test_a_remark_in_place_of_a_partner_is_not_a_person(written):
    reading = read(f"Name,Partner\nAsha,Will Smith\nRavi,{written}")

    assert (teams(reading), rows(reading.held)) == (["Asha + Will Smith"], [3])


@pytest.mark.parametrize("between", [" / ", " "])
def test_two_phones_in_one_cell_go_to_the_two_players(between):
    players = read(f"Players,Phone\nAsha & Ravi,9000000101{between}94771234567\n").entries[0].players

    assert [player.phone for player in players] == ["+919000000101", "+94771234567"]


def test_namesakes_stay_apart_unless_a_phone_shows_that_they_are_one():
    reading = read("Name,Phone\nKavin P,9000000101\nKavin P,9000000102\nkavin p.,9000000101\nOm,9000000101")

    assert [entry.rows for entry in reading.entries] == [[2, 4], [3], [5]]
    assert rows(reading.warnings) == [3, 4]


def test_the_later_form_wins_in_a_sheet_sorted_newest_first():
    reading = read("""
        Timestamp,Team,Player 1,Phone,Player 2
        14/02/2026 09:00,Rooks,Asha,9000000101,Mira
        03/02/2026 18:00,Rooks,Asha,9000000101,Ravi
        """)

    assert teams(reading) == ["Asha + Mira"]


def test_a_player_cannot_be_in_two_teams():
    reading = read("Team,Player 1,Phone,Player 2\nRooks,Asha,9000000101,Ravi\nKings,Asha,9000000101,Mira")

    assert teams(reading) == ["Asha + Ravi"]
    assert "row 2" in reading.held[0].reason


def test_a_player_cannot_be_their_own_partner():
    assert rows(read("Name,Phone,Partner,Phone\nOm,9000000101,Om,9000000101").held) == [2]


def test_a_partner_who_names_someone_else_is_not_taken():
    reading = read("ID,Name,Partner ID\nA1,Asha,A2\nA2,Ravi,A3\nA3,Mira,A2\n", team_size=2)

    assert teams(reading) == ["Ravi + Mira"]
    assert rows(reading.held) == [2]


def test_cells_that_slipped_are_held():
    assert rows(read("Team,Player 1,Player 2\nRebound, Inc.,Asha,Ravi\nKings,Tej,Mira").held) == [2]


def test_the_guard_that_an_export_puts_before_a_formula_is_taken_off():
    assert read("Team,Player\n'=1+1,Asha\n").entries[0].name == "=1+1"


def swollen():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr("xl/worksheets/sheet1.xml", bytes(61 * 2**20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: bytes(MOST_BYTES + 1), "larger than 10 MB"),
        (lambda: b"Name,Seed\n" + b"Asha,1\n" * MOST_ROWS, "20000 rows"),
        (lambda: b"Name" + b",x" * 300, "200 columns"),
        (swollen, "unpacks to more"),
        (lambda: xlsx(Far={0: ["Name"], 1_000_000: [None] * 16_000 + ["x"]}), "20000 rows"),
        (lambda: ods([["Asha"]], repeated=10**9), "20000 rows"),
        (lambda: b"\r\n", "empty"),
        (lambda: b"%PDF-1.7\n", "not a sheet"),
        (lambda: random.Random(1).randbytes(3000), "not a sheet"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (lambda: xlsx(Cut=[["Name"]])[:900], "damaged"),
    ],
)
def test_a_file_past_a_limit_or_of_another_kind_is_refused(make, cause):
    with pytest.raises(Impossible, match=cause):
        read(make())


@pytest.mark.parametrize("name", sorted(path.name for path in SHEETS.iterdir() if path.suffix != ".json"))
def test_however_a_sheet_is_damaged_each_row_is_accounted_for_or_the_file_refused(name):
    chance = random.Random(name)
    for _attempt in range(60):
        data = bytearray((SHEETS / name).read_bytes())
        for _cut in range(chance.randint(1, 8)):
            place = chance.randrange(len(data))
            data[place : place + chance.choice([0, 1, 9])] = chance.choice(
                [b"", *(bytes([c]) for c in b',\n"&:(1\xff')]
            )
        with suppress(Impossible):
            read(bytes(data), team_size=chance.choice([None, 1, 2, 4]))


def test_a_sheet_that_lost_its_first_players_is_not_taken_for_singles():
    assert rows(read("Team,Player 2\nRooks,Ravi\nKings,Mira").held) == [2, 3]
