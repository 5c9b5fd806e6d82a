"""The end-game cases, with the shooter on 4 men and the opponent on 5 unless theirs is the last."""

import pytest

from engine.rules import Sketch, Stroke, rule_set
from tests.engine.rules.playing import Playing

ME, THEM = 0, 1
MINE, THEIRS, BOTH = ((1, 5), (1, 0)), ((4, 1), (0, 1)), ((1, 1), (1, 1))

# Case, queen, last men, striker; then proper and improper: winner, points on 21, points on 22.
CASES = [
    (1, THEM, MINE, True, (THEM, 3, 1), (THEM, 3, 1)),
    (1, ME, MINE, True, (THEM, 1, 1), (THEM, 1, 1)),
    (2, THEM, THEIRS, False, (THEM, 7, 4), (THEM, 7, 4)),
    (2, ME, THEIRS, False, (THEM, 4, 4), (THEM, 4, 4)),
    (3, THEM, THEIRS, True, (THEM, 7, 4), (THEM, 7, 4)),
    (3, ME, THEIRS, True, (THEM, 4, 4), (THEM, 4, 4)),
    (4, ME, BOTH, False, (ME, 3, 1), (THEM, 1, 1)),
    (4, THEM, BOTH, False, (ME, 1, 1), (THEM, 3, 1)),
    (5, ME, BOTH, True, (THEM, 1, 1), (THEM, 1, 1)),
    (5, THEM, BOTH, True, (THEM, 3, 1), (THEM, 3, 1)),
    (6, "drops", MINE, False, (ME, 8, 5), (THEM, 3, 1)),
    (7, "drops", MINE, True, (THEM, 3, 1), (THEM, 3, 1)),
    (8, "drops", THEIRS, False, (THEM, 7, 4), (THEM, 7, 4)),
    (9, "drops", THEIRS, True, (THEM, 7, 4), (THEM, 7, 4)),
    (10, "drops", BOTH, False, (ME, 3, 1), (THEM, 3, 1)),
    (11, "drops", BOTH, True, (THEM, 3, 1), (THEM, 3, 1)),
    (12, "board", MINE, False, (THEM, 3, 1), (THEM, 3, 1)),
    (13, "board", MINE, True, (THEM, 3, 1), (THEM, 3, 1)),
    (14, "board", THEIRS, False, (THEM, 7, 4), (THEM, 7, 4)),
    (15, "board", THEIRS, True, (THEM, 7, 4), (THEM, 7, 4)),
    (16, "board", BOTH, False, (THEM, 3, 1), (THEM, 3, 1)),
    (17, "board", BOTH, True, (THEM, 3, 1), (THEM, 3, 1)),
    (19, "pending", THEIRS, False, (THEM, 7, 4), (THEM, 7, 4)),
    (20, "pending", THEIRS, True, (THEM, 7, 4), (THEM, 7, 4)),
    (21, "pending", BOTH, False, (ME, 3, 1), (THEM, 3, 1)),
    (22, "pending", BOTH, True, (THEM, 3, 1), (THEM, 3, 1)),
]


@pytest.mark.parametrize("improper", [False, True])
@pytest.mark.parametrize("score", [21, 22])
@pytest.mark.parametrize("row", CASES, ids=lambda row: f"case {row[0]}, queen {row[1]}")
def test_each_case_gives_its_result_and_its_number(row, score, improper):
    case, queen, (left, pocketed), striker, *results = row
    winner, *points = results[improper]
    scores = (score, 0) if winner == ME else (0, score)
    board = Playing("icf", left=left, queen="board" if queen == "drops" else queen, score=scores)

    ruling = board.strike(*pocketed, queen=queen == "drops", striker=striker, improper=improper)

    assert (ruling.end.winner, ruling.end.points) == (winner, points[score - 21])
    assert ruling.end.claimable == (striker + improper if winner == THEM else 0)
    assert f"icf.case-{case}" in ruling.cited


@pytest.mark.parametrize("score", [21, 22])
@pytest.mark.parametrize(("improper", "after"), [(False, (2, "pending", ME)), (True, (3, "board", THEM))])
def test_case_18_plays_on(score, improper, after):
    board = Playing("icf", left=(1, 5), queen="pending", score=(score, score))

    ruling = board.strike(1, 0, striker=True, improper=improper)

    assert (board.left[ME], board.queen, board.seat) == after
    assert ruling.end is None
    assert "icf.case-18" in ruling.cited


def test_extra_points_stop_at_the_most_a_board_is_worth():
    end = Playing("icf", left=(8, 1)).strike(0, 1, striker=True, improper=True).end

    assert (end.points, end.claimable) == (11, 1)


def test_an_own_man_with_their_last_neither_returns_nor_covers():
    assert Playing("icf", left=(4, 1), queen="pending").strike(1, 1, striker=True).end.points == 3 + 3


def test_playing_on_spares_only_cases_1_6_and_7():
    def ends(left, queen, /, *pocketed, **stroke):
        board = Playing("icf", {"last_man_with_foul": "play_on"}, left=left, queen=queen)
        return board.strike(*pocketed, **stroke).end is not None

    assert not ends((1, 5), THEM, 1, 0, improper=True)
    assert not ends((1, 5), "board", 1, 0, queen=True, improper=True)
    assert not ends((1, 5), "board", 1, 0, queen=True, striker=True)
    assert ends((1, 5), "board", 1, 0, striker=True)
    assert ends((1, 1), ME, 1, 1, striker=True)


def test_an_event_can_change_what_the_queen_is_worth_and_until_when():
    rules = rule_set("icf", {"queen_points": 5, "queen_cutoff": 24})

    def points(score, queen):
        position = rules.position(Sketch(left=(1, 9), queen=queen, score=(score, 0)))
        return rules.judge(position, Stroke(pocketed=(1, 0))).end.points

    assert [points(23, ME), points(24, ME), points(0, THEM)] == [14, 9, 9]
