"""Each kind of mess that a list of the same two pairs can arrive in."""

from pathlib import Path

import pytest

from tests.entries.sheets import ods, read, rows, teams, xlsx
from tourney.entries.sheets import ColumnChoice, ColumnRole

PAIRS = ["Asha Rao + Ravi Nair", "Tej Shah + Mira Das"]
LINES = [
    ["Team", "Player 1", "Player 2"],
    ["Rooks", "Asha Rao", "Ravi Nair"],
    ["Kings", "Tej Shah", "Mira Das"],
]


@pytest.mark.parametrize(
    "header",
    [
        "TEAM NAME,PLAYER 1,PLAYER 2",
        "Group Name,Member 1 Name,Member 2 Name",
        "teamName,player1,player2",
        "Name of the team,Name of the captain,Name of your partner",
        "Team,Team Leader's Name,Teammate's name",
        "Team,Name,Partner's Name",
        "Team,Name,Name",
        "Taem Nmae,Playr 1,Palyer 2",
        "Team,Particpant One,Participent Two",
        "Team,First player,Second player",
        "Team,1st Participant Name,2nd Participant Name",
        "Team,P1,P2",
        "Team,Player A,Player B",
        "Team,Captain,Member 1",
        "Team,Captain,Player 2",
        "Team,Captain,Vice Captain",
        "Team,Captain,Members",
        "Name,Player I,Player II",
        "What is your team called?,Full name of Player 1 (as on your college ID card),Full name of Player 2",
        "1. Team name *,2. Your name *,3. Partner name *",
        "1. Team name,2. Name of player 1,3. Name of player 2",
        "Teem name,Captian name,Patner name",
        "TEAM,PLAYER'S NAME,PARTNER'S NAME",
        "TEAMNAME,CAPTAINNAME,PARTNERNAME",
        "संघाचे नाव,खेळाडू १,खेळाडू २",
    ],
)
def test_headers_are_read_in_any_usual_wording(header):
    reading = read(f"{header}\nRooks,Asha Rao,Ravi Nair\nKings,Tej Shah,Mira Das\n")

    assert teams(reading) == PAIRS
    assert [entry.name for entry in reading.entries] == ["Rooks", "Kings"]


LAYOUTS = {
    "columns in another order": "Player 2,Team,Player 1\nRavi Nair,Rooks,Asha Rao\nMira Das,Kings,Tej Shah",
    "first and last names": "First Name,Last Name,Partner First Name,Partner Surname\n"
    "Asha,Rao,Ravi,Nair\nTej,Shah,Mira,Das",
    "repeated first and last names": "Surname,First name,Surname,First name\nRao,Asha,Nair,Ravi\n"
    "Shah,Tej,Das,Mira",
    "numbered first and last names": "Player 1 First Name,Player 1 Last Name,Player 2 First Name,"
    "Player 2 Last Name\nAsha,Rao,Ravi,Nair\nTej,Shah,Mira,Das",
    "both in one cell": 'Sl No,Players\n1,Asha Rao & Ravi Nair\n2,"Tej Shah, Mira Das"',
    "a line for each in one cell": 'Team,Team members\nRooks,"1. Asha Rao\n2. Ravi Nair"\n'
    'Kings,"Tej Shah\nMira Das"',
    "a team that is its players": "No,Team,Fee\n1,Asha Rao / Ravi Nair,40\n2,Tej Shah + Mira Das,40",
    "both in the first box": "Player 1,Player 2\nAsha Rao and Ravi Nair,\nTej Shah,Mira Das",
    "a row for each person": "Team,Player\nRooks,Asha Rao\nKings,Tej Shah\nrooks,Ravi Nair\nKings,Mira Das",
    "merged team cells": "Team No,Name\n1,Asha Rao\n,Ravi Nair\n2,Tej Shah\n,Mira Das",
    "both partners sign up": "Name,Partner\nAsha Rao,Ravi Nair\nTej Shah,Mira Das\nRavi Nair,Asha Rao",
    "ids that lost their zeros": "Roll No,Name,Partner Roll No\n007,Asha Rao,8\n008,Ravi Nair,7\n"
    "009,Tej Shah,10\n010,Mira Das,",
    "ids that gained a decimal": "ID,Name,Partner ID\n1.0,Asha Rao,2.0\n2.0,Ravi Nair,1.0\n"
    "3.0,Tej Shah,4.0\n4.0,Mira Das,3.0",
    "partners by serial number": "No,Name,Partner No\n1,Asha Rao,2\n2,Ravi Nair,1\n"
    "3,Tej Shah,4\n4,Mira Das,3",
    "partners by email": "Email,Name,Partner's email\na@x.org,Asha Rao,r@x.org\nr@x.org,Ravi Nair,a@x.org\n"
    "t@x.org,Tej Shah,m@x.org\nm@x.org,Mira Das,t@x.org",
    "a partner's id and sometimes the name": "Reg No,Name,Partner Reg No,Partner\nR1,Asha Rao,R2,Ravi Nair\n"
    "R2,Ravi Nair,R1,\nR3,Tej Shah,R4,Mira Das",
    "one header over both": "Sl,Participants,,Fee\n1,Asha Rao,Ravi Nair,40\n2,Tej Shah,Mira Das,40",
    "numbers beside the names": "No,Members\n1,Asha Rao (21CS01) & Ravi Nair - 21CS02\n"
    "2,Tej Shah 90000 00101 & Mira Das (9000000102)",
    "a name that is nobody's": "Name,Partner,Bank name\nAsha Rao,Ravi Nair,SBI\nTej Shah,Mira Das,HDFC",
    "bare first and last": "First,Last,Partner First,Partner Last\nAsha,Rao,Ravi,Nair\nTej,Shah,Mira,Das",
    "a header in other words": "Player 1,Player 2\nAsha Rao,Ravi Nair\nCaptain,Partner\nTej Shah,Mira Das",
    "a list with letters": "a) Asha Rao & Ravi Nair\nb) ~Om & Ira~ cancelled\n(iii) Tej Shah & Mira Das",
    "a signed list": "Player 1,Player 2\nAsha Rao,Ravi Nair\nTej Shah,Mira Das\nNo. of teams,2\nSignature,",
    "a block for each team": "Team 1 - Rooks\nAsha Rao\nRavi Nair\n\nTeam 2\n1. Tej Shah\n2. Mira Das",
    "ids under a bare Partner": "ID,Name,Partner\nA1,Asha Rao,A2\nA2,Ravi Nair,A1\n"
    "A3,Tej Shah,A4\nA4,Mira Das,A3",
    "a list with no numbers": "Hi all\nRooks - Asha Rao & Ravi Nair\nThe Kings - Tej Shah & Mira Das\nThanks",
    "a header in two rows": "No,Player 2,,Player 1,,Fee\n,Name,Phone,Name,Phone,\n"
    "1,Ravi Nair,,Asha Rao,,40\n2,Mira Das,,Tej Shah,,40",
    "the sender in a column too": "ID,Email,Name,Team,Player 1,Player 2\n"
    "1,a@example.org,Asha Rao,Rooks,Asha Rao,Ravi Nair\n2,b@example.org,Mira Das,Kings,Tej Shah,Mira Das",
    "no header": "Rooks,Asha Rao,Ravi Nair,9000000101\nKings,Tej Shah,Mira Das,9000000102",
    "a header in unknown words": "Nro,Pelaaja,Kaveri\n1,Asha Rao,Ravi Nair\n2,Tej Shah,Mira Das",
    "a table from a web page": "| Player 1 | Player 2 |\n|---|---|\n| Asha Rao | Ravi Nair |\n"
    "| Tej Shah | Mira Das |",
    "lined up with spaces": "Team    Player 1   Player 2\nRooks   Asha Rao   Ravi Nair\n"
    "Kings   Tej Shah   Mira Das",
    "a stray quote": 'Team,Player 1,Player 2\n"Rooks,Asha Rao,Ravi Nair\nKings,Tej Shah,Mira Das',
    "a list with bullets": "Carrom teams 👇\n• Asha Rao & Ravi Nair ✅\n• Tej Shah, Mira Das\n"
    "Please add your names",
    "a list with commas": "1. Asha Rao, Ravi Nair\n2. Tej Shah, Mira Das",
    "a list with dashes": "Doubles\n1 - Asha Rao - Ravi Nair\n२) Tej Shah – Mira Das",
    "a list with teams": "1️⃣ *Rooks*: Asha Rao & Ravi Nair (paid)\n2️⃣ Kings (Tej Shah and Mira Das) 9000000102",
    "a list with numbered teams": "Team 1: Asha Rao & Ravi Nair\nTeam 2 - Tej Shah & Mira Das",
    "a chat": "[03/02/26, 9:15:02 AM] Asha: Asha Rao & Ravi Nair\n[03/02/26, 9:16:40 AM] Om: Is it today?\n"
    "03/02/2026, 09:20 - Tej: Tej Shah and Mira Das",
    "forms filled in a chat": "Team: Rooks\nPlayer 1: Asha Rao\nPlayer 2: Ravi Nair\nPhone: 9000000101\n\n"
    "Team name - Kings\nPlayer 1 - Tej Shah\nPlayer 2 - Mira Das",
}


@pytest.mark.parametrize("team_size", [2, None])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_pairs_are_found_in_any_layout(layout, team_size):
    reading = read(LAYOUTS[layout], team_size=team_size)

    assert teams(reading) == PAIRS
    assert reading.held == []


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t|:")
def test_any_separator_and_line_end_will_do(separator, end):
    assert teams(read(end.join(map(separator.join, LINES)).encode())) == PAIRS


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((name, ["श्रीकृष्ण", "Renée"]) for name in ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        ("cp1252", ["Renée D’Sá", "Jörn Weiß"]),
        ("mac_roman", ["Renée Lobo", "Jörn Müller"]),
        ("cp1250", ["Paweł Wąsik", "Michał Żak"]),
        ("cp1251", ["Иван Петров", "Мария Соколова"]),
    ],
)
def test_names_survive_any_encoding(encoding, names):
    text = "Name,Seed\n" + "".join(f"{name},{seed}\n" for seed, name in enumerate(names, 1))

    assert teams(read(text.encode(encoding))) == names


def test_an_open_document_sheet_is_read():
    assert teams(read(ods(LINES))) == PAIRS


def test_an_old_excel_workbook_is_read():
    reading = read(Path(__file__).with_name("pairs.xls").read_bytes())

    assert teams(reading) == PAIRS
    assert (reading.entries[1].name, reading.entries[1].players[0].phone) == ("राजा", "+919000000102")


def test_titles_totals_and_repeated_headers_are_ignored_with_their_reasons():
    reading = read("""
        Inter-college Carrom 2026,,,
        Organizer name:,Om,,
        ,,,
        S.No,Player 1,Player 2,Fee paid
        1,Asha Rao,Ravi Nair,Rs. 40/-
        S.NO,PLAYER 1,PLAYER 2,FEE PAID
        2,Tej Shah,Mira Das,₹४०
        3,,,
        ,Total,,80
        Fees close on Friday,,,
        """)

    assert teams(reading) == PAIRS
    assert [entry.amount for entry in reading.entries] == [40, 40]
    assert rows(reading.ignored) == [1, 2, 3, 6, 8, 9, 10]
    assert "total" in reading.ignored[-2].reason


def test_a_heading_gives_its_category_to_the_rows_below():
    reading = read("""
        Women's Singles,,
        No,Name,Club
        1,Ira,Pune
        Mixed doubles,,
        No,Player 1,Player 2
        1,Ira,Om
        """)

    assert teams(reading) == ["Ira", "Ira + Om"]
    assert [entry.category for entry in reading.entries] == ["womens_singles", "mixed_doubles"]


def test_ticking_two_categories_makes_two_entries_and_other_sports_none():
    reading = read("""
        Name,Which events will you play?,Partner name (if doubles),Amount
        Asha,"Carrom Singles, Carrom Doubles, Chess",Ravi,120
        Om,Chess,,40
        """)

    assert teams(reading) == ["Asha", "Asha + Ravi"]
    assert [entry.amount for entry in reading.entries] == [120, None]
    assert rows(reading.ignored) == [3]


def test_a_column_may_tick_the_category_in_its_header():
    reading = read("""
        Name,Age group,Carrom Singles,Carrom Doubles,Partner,Paid
        Asha,Under 18,Yes,Yes,Ravi,120
        Tej,Open,TRUE,FALSE,,
        Om,,No,No,,
        """)

    assert [(entry.category, entry.says_paid) for entry in reading.entries] == [
        ("u18_singles", True),
        ("u18_doubles", False),
        ("open_singles", False),
    ]
    assert rows(reading.held) == [4]


def test_a_group_joins_rows_of_one_person_but_is_otherwise_a_pool():
    sheet = "Name,Group\nAsha Rao,1\nRavi Nair,1\nTej Shah,2\nMira Das,2"

    assert teams(read(sheet, team_size=2)) == PAIRS
    assert [entry.name for entry in read(sheet, team_size=1).entries] == [None] * 4


def test_cells_say_what_a_vague_header_means():
    reading = read("Username,Name,Captain's number,Status\na@example.org,Asha,9000000101,Paid\n")

    [entry] = reading.entries
    assert (entry.players[0].email, entry.players[0].phone) == ("a@example.org", "+919000000101")
    assert entry.says_paid


def test_the_tab_with_the_entries_is_chosen_and_the_others_are_named():
    book = xlsx(Notes=[["Bring your own striker"]], Chess=LINES[:2], Sheet3=LINES)

    assert teams(read(book)) == PAIRS
    assert "Notes and Chess" in read(book).notes[0]
    assert teams(read(book, tab="chess")) == PAIRS[:1]


def test_the_organizer_can_overrule_the_header_and_the_columns():
    reading = read(
        "Ek,Do,Teen\nRooks,Asha,Ravi\n",
        header_row=1,
        columns={
            1: ColumnChoice(ColumnRole.CLUB),
            2: ColumnChoice(ColumnRole.NAME, 2),
            3: ColumnChoice(ColumnRole.NAME, 1),
        },
    )

    assert teams(reading) == ["Ravi + Asha"]
    assert reading.entries[0].club == "Rooks"


def test_one_name_a_line_is_a_singles_list():
    reading = read("Name\nMadhu\nName\nPieter van der Merwe\nRam s/o Hari\n")

    assert teams(reading) == ["Madhu", "Pieter van der Merwe", "Ram s/o Hari"]


def test_squads_may_differ_in_size_unless_a_size_is_given():
    sheet = "Team,Captain,Member 1,Member 2,Reserve\nRooks,Al,Bo,Cy,Di\nKings,Ed,Flo,Gus,\n"

    assert teams(read(sheet)) == ["Al + Bo + Cy + Di", "Ed + Flo + Gus"]
    assert rows(read(sheet, team_size=4).held) == [3]
