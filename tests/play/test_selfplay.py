import json

import pytest
from click.testing import CliRunner

from tourney.cli import main


def selfplay(options):
    return CliRunner().invoke(main, ["selfplay", *options.split()])


def test_wins_are_listed_in_the_order_of_the_bots_and_a_seed_repeats():
    options = "--rules online --bots easy,medium --boards 3 --seed 5 --json"

    tally = json.loads(selfplay(options).stdout)

    assert list(tally) == ["wins", "draws", "capped", "mean_strokes"]
    assert sum(tally["wins"]) + tally["draws"] == 3
    assert tally["wins"][1] > tally["wins"][0]
    assert json.loads(selfplay(options).stdout) == tally


def test_octa_seats_one_team_for_each_bot():
    result = selfplay("--rules octa --bots easy,medium,easy --boards 1")

    assert [line.split()[0] for line in result.stdout.splitlines()[:3]] == ["Easy", "Medium", "Easy"]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--rules chess", "no rules called “chess”"),
        ("--bots hard,expert", "There are easy, medium and hard"),
        ("--bots hard", "one bot for each side"),
        ("--rules octa --bots easy,easy,easy,easy,easy", "2, 3, 4"),
        ("--boards 0", "at least one board"),
        ("--boards 1000000000", "at most 100000"),
    ],
)
def test_a_mistake_gets_one_clear_line(options, says):
    result = selfplay(options)

    assert result.exit_code == 1
    assert says in result.stderr
    assert len(result.stderr.splitlines()) == 1
