import json

import pytest
from click.testing import CliRunner

from tests.entries.sheets import SHEETS
from tourney.cli import main

EXPECTED = json.loads((SHEETS / "expected.json").read_text(encoding="utf-8"))


def check(*arguments, **more):
    return CliRunner().invoke(main, ["entries", "check", *map(str, arguments)], **more)


def only(found, wanted):
    """What was found, cut down to the keys that the case speaks of."""
    if isinstance(wanted, dict):
        return {key: only(found[key], wanted[key]) for key in wanted if key != "reason"}
    if isinstance(wanted, list):
        return [only(one, other) for one, other in zip(found, wanted, strict=True)]
    return found


@pytest.mark.parametrize("told_size", [True, False])
@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_sheets_import_as_expected(name, told_size):
    case = EXPECTED[name]
    size = ["--team-size", case["team_size"]] if told_size and "team_size" in case else []

    found = json.loads(check(SHEETS / name, "--json", *size).stdout)

    wanted = {key: case[key] for key in ("entries", "held", "ignored", "warnings")}
    assert only(found, wanted) == only(wanted, wanted)


def test_the_report_shows_columns_entries_and_reasons():
    report = check(SHEETS / "google-form.csv", env={"COLUMNS": "200"}).stdout

    assert "Phone of player 2" in report
    assert "Ishaan Bhalerao +919000000102" in report
    assert "Lone Striker has one player, and needs 2" in report
    assert "Entries to import: 4. Rows held: 1." in report


def test_a_name_in_square_brackets_is_not_taken_for_a_style():
    assert "[/bold]" in check("-", input="Team,Player 1,Player 2\n[/bold],Asha,Ravi\n").stdout


def test_a_column_can_be_read_another_way():
    answer = check("-", "--json", "--column", "2=club", input="Name,From\nAsha,Pune\n")

    assert json.loads(answer.stdout)["entries"][0]["club"] == "Pune"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--column", "2=colour"], "does not say how"),
        (["--column", "9=club"], "no column 9"),
        (["--team-size", "0"], "from 1 to"),
        (["--header-row", "7"], "no row 7"),
        (["--column", "2=seed:2"], "not one player's"),
        (["--tab", "Carrom"], "Only a workbook"),
        (["--region", "India"], "not a country's code"),
        (["--encoding", "runes"], "not an encoding"),
    ],
)
def test_a_mistake_gets_one_clear_line(arguments, cause):
    answer = check("-", *arguments, input="Name,From\nAsha,Pune\n")

    assert answer.exit_code == 1
    assert cause in answer.stderr
    assert answer.stderr.count("\n") == 1
