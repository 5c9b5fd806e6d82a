import pytest

from engine.refusals import Impossible
from engine.rules.incidents import (
    Defer,
    Foul,
    LoseBoard,
    Pass,
    Replay,
    Timeout,
    UnnoticedCover,
    Waive,
)
from tests.engine.rules.playing import Playing

KEPT, PASSED = 0, 1
QUEEN, STRIKER, IMPROPER = {"queen": True}, {"striker": True}, {"improper": True}


@pytest.mark.parametrize(
    ("own", "opposing", "striker", "proper", "improper"),
    [
        (0, 0, False, (0, PASSED), 1),
        (2, 0, False, (0, KEPT), 3),
        (0, 1, False, (0, PASSED), 1),
        (2, 1, False, (0, KEPT), 3),
        (0, 0, True, (1, PASSED), 2),
        (0, 1, True, (1, PASSED), 2),
        (2, 0, True, (3, KEPT), 4),
        (2, 1, True, (3, KEPT), 4),
    ],
)
def test_men_back_and_turn_without_the_queen(own, opposing, striker, proper, improper):
    for is_improper, (back, seat) in ((False, proper), (True, (improper, PASSED))):
        board = Playing("icf", left=(5, 5))
        board.strike(own, opposing, striker=striker, improper=is_improper)

        assert (board.left, board.seat) == ((5 - own + back, 5 - opposing), seat)


@pytest.mark.parametrize(
    ("position", "own", "stroke", "left", "owed", "queen", "seat"),
    [
        ({"left": (5, 5)}, 1, QUEEN | IMPROPER, 6, 0, "board", PASSED),
        ({"left": (5, 5)}, 1, QUEEN | IMPROPER | STRIKER, 7, 0, "board", PASSED),
        ({"left": (9, 5), "owed": (1, 0)}, 0, QUEEN, 9, 1, "board", PASSED),
        ({"left": (9, 5), "owed": (1, 0)}, 3, QUEEN, 7, 0, "board", PASSED),
        ({"left": (9, 5), "owed": (1, 0)}, 1, QUEEN | STRIKER, 9, 2, "board", PASSED),
        ({"left": (5, 5)}, 2, QUEEN | STRIKER, 6, 0, "board", KEPT),
        ({"left": (9, 5)}, 1, QUEEN | STRIKER, 9, 1, "board", KEPT),
        ({"left": (9, 5), "opened": (True, True)}, 0, QUEEN | STRIKER, 9, 1, "board", PASSED),
        ({"left": (8, 5)}, 0, QUEEN | STRIKER, 9, 0, "board", KEPT),
        ({"left": (9, 5)}, 0, QUEEN, 9, 0, "board", PASSED),
        ({"left": (9, 5), "opened": (True, True)}, 0, QUEEN, 9, 0, "pending", KEPT),
        ({"left": (9, 5), "opened": (True, True)}, 1, QUEEN, 8, 0, "pending", KEPT),
        ({"left": (9, 5)}, 2, QUEEN, 7, 0, 0, KEPT),
        ({"left": (8, 5)}, 1, QUEEN, 7, 0, 0, KEPT),
        ({"left": (5, 5), "queen": "pending"}, 1, {}, 4, 0, 0, KEPT),
        ({"left": (5, 5), "queen": "pending"}, 0, {}, 5, 0, "board", PASSED),
        ({"left": (5, 5), "queen": "pending"}, 0, STRIKER, 6, 0, "board", PASSED),
        ({"left": (5, 5), "queen": "pending"}, 2, STRIKER, 6, 0, "pending", KEPT),
        ({"left": (5, 5), "queen": "pending"}, 1, IMPROPER, 6, 0, "board", PASSED),
        ({"left": (9, 5), "queen": "pending", "owed": (1, 0)}, 1, {}, 9, 0, 0, KEPT),
    ],
)
def test_every_law_of_the_queen(position, own, stroke, left, owed, queen, seat):
    board = Playing("icf", **position)
    board.strike(own, 0, **stroke)

    assert (board.left[0], board.owed[0], board.queen, board.seat) == (left, owed, queen, seat)


def test_a_man_the_opponent_sinks_pays_the_debt_and_opens_the_queen():
    board = Playing("icf")
    board.strike(striker=True)
    board.strike(1, 0)
    board.strike(queen=True)

    assert (board.left, board.owed, board.queen) == ((9, 9), (0, 0), "pending")


def test_after_three_clean_misses_the_opponent_tries_the_break_still_as_black():
    board = Playing("icf")

    assert [board.strike(touched=False).position.seat for _ in range(6)] == [0, 0, 1, 1, 1, 0]
    assert board.rules.colours_at(board.position) == ("white", "black")
    assert board.strike().position.broken
    assert board.strike(touched=False).position.seat == 0


@pytest.mark.parametrize("fault", [STRIKER, IMPROPER])
def test_a_faulty_break_is_charged_only_if_it_touched_a_piece(fault):
    missed = Playing("icf").strike(touched=False, **fault).position
    made = Playing("icf").strike(**fault).position

    assert (missed.owed, missed.seat, missed.broken) == ((0, 0), 1, False)
    assert (made.owed, made.seat, made.broken) == ((1, 0), 1, True)


def test_breaking_before_play_returns_own_men_and_the_queen_and_costs_a_man():
    board = Playing("icf")
    board.strike(2, 1, queen=True, fault="before_play")

    assert (board.left, board.owed, board.queen, board.seat) == ((9, 8), (1, 0), "board", 1)
    with pytest.raises(Impossible, match="break has been made"):
        board.strike(fault="before_play")


def test_the_side_that_breaks_is_white():
    rules = Playing("icf").rules

    assert rules.colours_at(rules.opening(2, 4, breaker=3)) == ("black", "white")


def test_a_violation_before_the_first_stroke_keeps_the_turn_and_one_after_it_does_not():
    board = Playing("icf", left=(5, 5))

    assert "icf.technical-foul" in board.see(Timeout()).cited
    assert (board.left, board.seat) == ((6, 5), 0)
    board.strike(queen=True)
    assert "icf.foul" in board.see(Foul(0, "moved_seat")).cited
    assert (board.left, board.queen, board.seat) == ((7, 5), "board", 1)


def test_a_partners_violation_costs_a_man_and_leaves_the_turn_alone():
    board = Playing("icf", left=(5, 5), seats=4, queen="pending")
    board.see(Foul(2, "partner_talk"))

    assert (board.left, board.queen, board.seat) == ((6, 5), "pending", 0)


def test_a_waiver_covers_all_the_men_and_a_forfeit_only_those_that_were_down():
    def after(waiver):
        board = Playing("icf", left=(8, 5))
        board.strike(striker=True, improper=True)
        board.see(waiver)
        return board.left[0], board.owed[0]

    assert after(Waive(0)) == (8, 0)
    assert after(Waive(0, forfeited=True)) == (8, 1)


def test_men_cannot_be_waived_once_the_next_stroke_is_made():
    board = Playing("icf", left=(5, 5))
    board.strike(striker=True)
    board.strike()

    with pytest.raises(Impossible, match="no man to put back"):
        board.see(Waive(0))


@pytest.mark.parametrize(("improper", "winner", "points"), [(False, 0, 8), (True, 1, 3)])
def test_a_waiver_that_leaves_no_man_ends_the_board(improper, winner, points):
    board = Playing("icf", left=(1, 5), queen="pending")
    board.strike(1, 0, striker=True, improper=improper)

    end = board.see(Waive(0)).end

    assert (end.winner, end.points) == (winner, points)


def test_a_man_with_no_room_is_placed_after_the_next_stroke():
    board = Playing("icf", left=(5, 5))
    board.strike(striker=True)
    board.see(Defer(0))

    assert (board.left, board.owed) == ((5, 5), (1, 0))
    board.strike()
    assert (board.left, board.owed) == ((6, 5), (0, 0))


def test_a_failed_cover_that_nobody_noticed_stands():
    board = Playing("icf", left=(5, 5), queen="pending")
    board.strike()
    board.see(UnnoticedCover(0))

    assert (board.queen, board.seat) == (0, 1)


def test_three_passes_each_in_a_row_replay_the_board():
    board = Playing("icf", left=(5, 5))
    for _ in range(5):
        board.see(Pass())
    board.strike()

    assert [bool(board.see(Pass()).end) for _ in range(5)] == [False] * 5
    assert board.see(Pass()).end.replay


def test_a_replayed_board_has_no_winner():
    end = Playing("icf").see(Replay("no_room")).end

    assert (end.replay, end.winner, end.points) == (True, None, None)


@pytest.mark.parametrize(
    ("queen", "score", "points"), [("board", 21, 7), ("board", 22, 4), (0, 0, 4), (1, 0, 7)]
)
def test_a_lost_board_costs_the_offenders_men_and_the_queen_unless_they_covered_her(queen, score, points):
    end = Playing("icf", left=(4, 6), queen=queen, score=(0, score)).see(LoseBoard(0, "left_seat")).end

    assert (end.winner, end.points) == (1, points)


def test_a_slam_needs_the_sides_first_turn():
    def slam(misses, *pocketed):
        board = Playing("icf")
        for _ in range(misses):
            board.strike()
        return board.strike(*pocketed, queen=True).end.slam

    assert [slam(0, 9, 0), slam(1, 0, 9), slam(2, 9, 0), slam(3, 0, 9)] == ["white", "black", None, None]
