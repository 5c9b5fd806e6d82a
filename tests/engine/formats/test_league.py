from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.formats.league import League
from engine.formats.league_schedule import schedule
from engine.match import Result
from engine.refusals import NotNow
from tests.engine.formats.tables import Running


def repeats(event):
    tables = [seating.entries for seating in event.stage.seatings if seating.is_match]
    met = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
    return met.total() - len(met)


@pytest.mark.parametrize(("teams", "rounds"), [(16, 5), (15, 5), (13, 3), (9, 4), (20, 5), (24, 4), (40, 6)])
def test_nobody_meets_twice_where_that_is_possible(teams, rounds):
    assert repeats(Running(League(rounds=rounds), range(teams)).draw()) == 0


@pytest.mark.parametrize("teams", [349, 402, 480])
def test_a_large_field_has_no_repeats_in_the_longest_league(teams):
    assert repeats(Running(League(rounds=30), range(teams)).draw()) == 0


def test_eight_teams_repeat_no_more_than_they_must():
    # Each table of round two takes at best two teams from each table of round one.
    assert repeats(Running(League(rounds=2), range(8)).draw()) == 4


@pytest.mark.parametrize("teams", [3, 4, *range(6, 20)])
def test_everyone_plays_every_round_on_the_fewest_tables_of_three_or_four(teams):
    event = Running(League(rounds=2), range(teams)).draw()
    for number in (1, 2):
        tables = [seating.entries for seating in event.round(number)]
        assert sorted(int(team) for table in tables for team in table) == list(range(teams))
        assert len(tables) == -(-teams // 4)
        assert {len(table) for table in tables} <= {3, 4}


def test_of_five_teams_each_rests_in_turn_for_no_points():
    event = Running(League(rounds=5), "ABCDE").draw()
    assert [seating.entries[0] for seating in event.stage.seatings if not seating.is_match] == list("EDCBA")
    assert set(event.figures("points").values()) == {0}


def test_in_four_rounds_every_team_has_every_seat():
    seatings = Running(League(rounds=4), range(16)).draw().stage.seatings
    assert len({seat for seating in seatings for seat in enumerate(seating.entries)}) == 16 * 4


@pytest.mark.parametrize(
    ("result", "points"),
    [
        (Result(places=(1, 2, 3, 4)), [3, 2, 1, 0]),
        (Result(places=(2, 1, 2, 4)), [1.5, 3, 1.5, 0]),
        (Result(places=(1, 2, 2, 2)), [3, 1, 1, 1]),
        (Result(places=(1, 1, 3, 4)), [2.5, 2.5, 1, 0]),
        (Result(places=(1, 2, 3)), [3, 1.5, 0]),
        (Result(places=(1, 2, 2)), [3, 0.75, 0.75]),
        (Result(places=(1, 2, 3, 3), absent=(2, 3)), [3, 2, 0, 0]),
    ],
)
def test_places_earn_points_which_level_teams_share(result, points):
    event = Running(League(rounds=1), range(len(points))).draw()
    (seating,) = event.round(1)
    event.record(seating, result)
    assert [event.figures("points")[entry] for entry in seating.entries] == points


def test_level_teams_go_by_wins_and_then_by_fewest_cookies_left():
    event = Running(League(rounds=2), "ABCD").draw()
    for seating, left in zip(event.stage.seatings, ([0, 1, 2, 3], [6, 4, 3, 2]), strict=True):
        own = tuple(left["ABCD".index(entry)] for entry in seating.entries)
        event.record(seating, Result(places=tuple(sorted(own).index(n) + 1 for n in own), left=own))
    table = [(row.entry, row.rank, row.separated_by) for row in event.table()]
    assert table == [("D", 1, None), ("A", 2, "left"), ("B", 3, "wins"), ("C", 3, None)]
    assert event.figures("points", as_of=1) == {"A": 3, "B": 2, "C": 1, "D": 0}


def test_a_late_team_takes_a_free_seat_and_plays_every_later_round():
    event = Running(League(rounds=3), range(14)).draw()
    first = event.round(1)[0]
    event.record(first, Result(places=(1, 2, 3, 4)))

    event.admit("X")

    assert event.round(1)[0].entries == first.entries
    assert [s.fixture.round for s in event.stage.seatings if "X" in s.entries] == [1, 2, 3]
    assert repeats(event) == 0


def test_the_rounds_drawn_again_for_a_late_team_do_not_repeat_those_played():
    played = [table for tables in schedule(399, 15, Random(1)) for table in tables]

    later = [table for tables in schedule(400, 15, Random(1), played) for table in tables]

    met = Counter(frozenset(pair) for table in played + later for pair in combinations(table, 2))
    assert met.total() - len(met) == 0


def test_a_late_team_is_refused_when_the_last_round_is_full():
    event = Running(League(rounds=1), range(8)).draw()
    event.record(event.round(1)[0], Result(places=(1, 2, 3, 4)))
    with pytest.raises(NotNow, match="too late"):
        event.admit("X")


@pytest.mark.parametrize("seed", range(5))
def test_each_table_hands_out_a_point_and_a_half_for_each_team(seed):
    lot = Random(seed)
    teams = lot.randint(17, 40)
    event = Running(League(rounds=3), range(teams), lot=seed).draw()
    for number in (1, 2, 3):
        event.play_round(number, lot)
    keys = [(row.figures["points"], row.figures["wins"], -row.figures["left"]) for row in event.table()]
    assert sum(key[0] for key in keys) == 3 * 1.5 * teams
    assert keys == sorted(keys, reverse=True)


def test_a_team_that_stays_away_has_all_its_cookies_left():
    league = Running(League(rounds=1), "abcd", target=6).draw()
    [table] = league.round(1)
    league.record(table, Result(places=(1, 2, 2, 2), ending="walkover", absent=(1, 2, 3)))
    assert [league.figures("left")[entry] for entry in table.entries] == [0, 6, 6, 6]
