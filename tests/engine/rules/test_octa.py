import pytest

from engine.refusals import Impossible
from engine.rules.incidents import Departure, Foul, Jump, MissingPartner, Pass, Timeout
from tests.engine.rules.playing import Playing


def test_the_round_is_counted_from_the_team_that_broke():
    board = Playing("octa", {"cookies": 2})
    board.position = board.rules.opening(breaker=6)
    board.strike()  # Yellow, who broke, misses.
    board.strike(0, 0, 0, 1)
    board.strike(0, 0, 0, 1, queen=True)  # Black finishes second in the round.

    assert board.seat == 0
    assert board.strike().end is None
    assert board.strike().end.winner == 3


def test_a_team_still_to_play_keeps_shooting_and_can_force_a_tie():
    board = Playing("octa", left=(0, 2, 3, 4), queen=0, seat=1)
    board.strike(0, 1, 0, 0)
    board.strike(0, 1, 0, 0)
    board.strike()

    assert board.strike().end.tied == (0, 1)


def test_two_teams_finished_by_one_gift_are_level_when_the_finish_is_immediate():
    board = Playing("octa", {"finish": "immediate"}, left=(3, 1, 1, 4), queen=0)

    assert board.strike(0, 1, 1, 0).end.tied == (1, 2)


def test_a_team_that_empties_without_the_queen_sits_out_when_its_own_cover_is_needed():
    board = Playing("octa", {"queen_needed": "own_team"}, left=(1, 1), queen=1)

    assert "octa.sits-out" in board.strike(1, 0).cited
    board.strike()
    assert (board.left, board.seat) == ((0, 1), 3)
    assert board.strike(0, 1).end.winner == 1


def test_teams_that_sat_out_are_level_once_the_team_with_the_queen_has_left():
    board = Playing("octa", {"queen_needed": "own_team"}, left=(0, 0, 2), queen=2, seat=2)

    assert board.see(Departure(2)).end.tied == (0, 1)


def test_a_cookie_that_another_team_pocketed_lets_a_team_go_for_the_queen():
    board = Playing("octa")
    board.strike(0, 1, 0, 0)
    board.strike(queen=True)

    assert (board.queen, board.seat) == ("pending", 1)


def test_a_foul_out_of_turn_costs_a_cookie_and_leaves_the_cover_pending():
    board = Playing("octa", left=(4, 4, 4, 4), queen="pending")
    board.see(Foul(5))

    assert (board.left, board.queen, board.seat) == ((4, 5, 4, 4), "pending", 0)


def test_a_foul_by_the_shooters_partner_ends_the_turn_and_the_cover():
    board = Playing("octa", left=(4, 4, 4, 4), queen="pending")
    board.see(Foul(4, "left_chair"))

    assert (board.left, board.queen, board.seat) == ((5, 4, 4, 4), "board", 1)


def test_a_finished_team_takes_no_penalty():
    board = Playing("octa", left=(0, 4, 4, 4), queen=0, seat=1)
    board.see(Foul(0))

    assert board.left == (0, 4, 4, 4)


def test_running_out_the_stroke_clock_costs_only_the_turn_and_the_cover():
    board = Playing("octa", left=(4, 4, 4, 4), queen="pending")
    board.see(Timeout())

    assert (board.left, board.queen, board.seat) == ((4, 4, 4, 4), "board", 1)


def test_a_piece_off_the_board_costs_nothing():
    board = Playing("octa", left=(4, 4, 4, 4))
    before = board.position

    assert board.see(Jump()).position == before


def test_an_absent_teams_seats_are_skipped_and_keep_their_numbers():
    board = Playing("octa")
    board.position = board.rules.opening(absent=(1,))

    assert [board.strike().position.seat for _ in range(6)] == [2, 3, 4, 6, 7, 0]


def test_a_lone_team_left_wins_by_walkover():
    board = Playing("octa", left=(2, 2, 6))
    board.see(Departure(0))

    assert board.seat == 1
    assert board.see(Departure(1)).end.winner == 2


@pytest.mark.parametrize(
    ("choice", "seats"),
    [("play_both_seats", [1, 2, 3, 4, 5]), ("skip_seat", [2, 3, 4, 5, 0]), ("forfeit", [2, 3, 5, 0, 2])],
)
def test_the_organizers_choose_what_a_missing_partner_means(choice, seats):
    board = Playing("octa", {"missing_partner": choice}, left=(6, 6, 6))
    board.see(MissingPartner(1))

    assert [board.strike().position.seat for _ in seats] == seats


def test_a_late_partner_takes_up_the_skipped_seat():
    board = Playing("octa", {"missing_partner": "skip_seat"})
    board.see(MissingPartner(1))
    board.see(MissingPartner(1, missing=False))

    assert board.strike().position.seat == 1


def test_a_team_with_both_seats_empty_is_absent():
    board = Playing("octa", {"missing_partner": "skip_seat"})
    board.see(MissingPartner(1))
    board.see(MissingPartner(5))

    assert board.absent == (1,)


def test_a_direct_base_shot_is_a_foul_only_where_it_is_barred():
    assert Playing("octa", left=(4, 4)).strike(fault="direct_base").position.left == (5, 4)
    with pytest.raises(Impossible, match="allowed in this match"):
        Playing("octa", {"direct_base": "off"}).strike(fault="direct_base")


def test_an_incident_from_another_rule_book_is_refused():
    with pytest.raises(Impossible, match="no rule for that"):
        Playing("octa").see(Pass())
