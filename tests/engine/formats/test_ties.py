from itertools import product

import pytest

from engine.formats.ties import Tie
from engine.match.result import Result
from engine.refusals import Impossible

SQUAD = {"a": "Asha", "b": "Bina", "c": "Chitra"}
WON = Result(places=(1, 2), games=((25, 10),))
LOST = Result(places=(2, 1), games=((20, 25),))
DRAWN = Result(places=(1, 1), games=((12, 12),))
GIVEN = Result(places=(1, 2), ending="walkover", games=((25, 0),), absent=(1,))
NOBODY = Result(places=(1, 1), ending="double_walkover", absent=(0, 1))


def test_a_line_up_may_give_a_rubber_away():
    Tie().check_line_up([["a"], [], ["a", "b"]], SQUAD)
    with pytest.raises(Impossible, match="Asha is named for 2 rubbers, and the limit is 1"):
        Tie(appearances=1).check_line_up([["a"], [], ["a", "b"]], SQUAD)


@pytest.mark.parametrize(
    ("line_up", "reason"),
    [
        ([["a"], ["b"]], "has 3 rubbers, but the line-up has 2"),
        ([["a", "b"], ["b"], ["a", "c"]], "Rubber 1 is a singles"),
        ([["a"], ["b"], ["c", "c"]], "Rubber 3 is a doubles"),
        ([["a"], ["z"], ["a", "c"]], "Rubber 2 names a player who is not in the squad"),
    ],
)
def test_an_impossible_line_up_is_refused_with_the_rubber(line_up, reason):
    with pytest.raises(Impossible, match=reason):
        Tie().check_line_up(line_up, SQUAD)


def test_the_limit_on_appearances_sets_the_smallest_squad():
    assert [Tie(appearances=limit).smallest_squad for limit in (1, 2, 9)] == [4, 2, 2]


def test_a_tie_that_is_played_out_waits_for_its_dead_rubber():
    assert Tie().result([WON, WON, None]) is None
    assert Tie().result([WON, WON, LOST]) == Result(places=(1, 2), games=((25, 10), (25, 10), (20, 25)))


def test_a_tie_stops_exactly_when_the_rest_could_not_change_it():
    tie = Tie(rubbers=("singles",) * 4, play_out=False)
    for results in product([WON, LOST, DRAWN, None], repeat=4):
        endings = product(*([result] if result else [WON, LOST] for result in results))
        outcomes = {tie.result(ending).places for ending in endings}
        assert tie.is_over(results) == (len(outcomes) == 1)


def test_level_rubbers_are_a_draw_or_go_by_game_points():
    assert Tie().result([WON, LOST, DRAWN]).places == (1, 1)
    assert Tie().result([WON, LOST, DRAWN], draws=False).places == (1, 2)
    assert Tie().result([DRAWN, DRAWN, DRAWN], draws=False) is None


def test_a_squad_that_plays_no_rubber_is_absent_from_the_tie():
    assert Tie().result([GIVEN, GIVEN, GIVEN]).absent == (1,)
    assert Tie().result([GIVEN, LOST, GIVEN]).absent == ()
    assert Tie().result([NOBODY, NOBODY, NOBODY]).ending == "double_walkover"
