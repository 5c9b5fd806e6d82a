import pytest

from engine.rules.incidents import Departure, Timeout
from tests.engine.rules.playing import Playing


@pytest.mark.parametrize("name", ["online", "classic", "freestyle"])
def test_anyone_may_pocket_the_queen_first_and_shoots_again(name):
    board = Playing(name)
    board.strike(queen=True)

    assert (board.queen, board.seat) == ("pending", 0)
    board.see(Timeout())
    assert (board.queen, board.seat) == ("board", 1)


@pytest.mark.parametrize("name", ["online", "classic"])
def test_an_opponents_man_does_not_cover(name):
    board = Playing(name, left=(5, 5), queen="pending")
    board.strike(0, 1)

    assert (board.left, board.queen, board.seat) == ((5, 4), "board", 1)


@pytest.mark.parametrize("name", ["online", "classic"])
def test_one_stroke_is_at_most_one_foul(name):
    assert Playing(name, left=(5, 5)).strike(striker=True, improper=True).position.left == (6, 5)


@pytest.mark.parametrize("name", ["online", "classic"])
def test_the_shooter_wins_if_both_sides_empty_unless_a_penalty_puts_a_man_back(name):
    assert Playing(name, left=(1, 1), queen=0, seat=1).strike(1, 1).end.winner == 1
    assert Playing(name, left=(1, 1), queen=0, seat=1).strike(1, 1, striker=True).end.winner == 0


def test_online_men_stay_down_when_the_queen_pays_for_the_foul():
    assert Playing("online", left=(5, 5)).strike(2, 0, queen=True, striker=True).position.left == (3, 5)


def test_online_an_unplayed_turn_counts_towards_the_cap():
    assert Playing("online", left=(5, 4), strokes=149).see(Timeout()).end.winner == 1


def test_online_three_unplayed_turns_in_a_row_count_as_leaving():
    board = Playing("online")
    for _ in range(2):
        board.see(Timeout())
        board.see(Timeout())
    board.strike()  # Light is back, and starts afresh.

    end = board.see(Timeout()).end

    assert (end.winner, end.forfeit) == (0, 1)
    assert 0 not in board.timeouts


def test_online_leaving_forfeits_even_from_ahead():
    assert Playing("online", left=(1, 9), seats=4).see(Departure(0)).end.winner == 1


def test_classic_a_coin_taken_for_a_debt_still_covers_and_keeps_the_turn():
    board = Playing("classic", left=(9, 9), owed=(2, 0))
    board.strike(1, 0, queen=True)

    assert (board.left, board.owed, board.queen, board.seat) == ((9, 9), (1, 0), 0, 0)


def test_classic_a_returned_queen_does_not_replace_the_penalty():
    board = Playing("classic", left=(5, 5), queen="pending")
    board.strike(1, 0, striker=True)

    assert (board.left, board.queen) == ((6, 5), "board")


def test_classic_penalties_are_paid_before_counting():
    assert Playing("classic", left=(3, 1), queen=1).strike(1, 1, striker=True).end.points == 4 + 3


def test_classic_sinking_the_opponents_last_coin_too_soon_does_not_cost_the_turn():
    board = Playing("classic", left=(5, 1))
    board.strike(1, 1)

    assert (board.left, board.seat) == ((4, 1), 0)


def test_classic_has_no_cut_off_for_the_queen_unless_one_is_set():
    def points(options):
        return Playing("classic", options, left=(1, 2), queen=0, score=(24, 0)).strike(1, 0).end.points

    assert (points({}), points({"queen_cutoff": 22})) == (5, 2)


def test_freestyle_a_debt_takes_the_cheapest_coin_and_the_stroke_still_covers():
    board = Playing("freestyle", left=(9, 9), owed=(1, 0), queen="pending")
    board.strike(1, 1)

    assert (board.taken[0], board.owed, board.queen, board.seat) == ((1, 0), (0, 0), 0, 0)
    assert board.rules.totals(board.position) == (70, 0)


def test_freestyle_the_cheapest_coin_follows_the_values_chosen():
    board = Playing("freestyle", {"black_value": 30}, left=(8, 8), taken=((1, 1), (0, 0)))
    board.strike(striker=True)

    assert board.taken[0] == (0, 1)


def test_freestyle_the_cheapest_coin_of_a_stroke_that_clears_too_soon_returns():
    board = Playing("freestyle", left=(1, 1), taken=((4, 4), (4, 4)))
    board.strike(1, 1)

    assert (board.left, board.taken[0], board.seat) == ((0, 1), (5, 4), 1)


def test_freestyle_most_points_wins_whoever_clears_the_board():
    end = Playing("freestyle", left=(0, 1), taken=((4, 4), (5, 4)), queen=1).strike(0, 1).end

    assert (end.winner, end.totals) == (1, (130, 190))
