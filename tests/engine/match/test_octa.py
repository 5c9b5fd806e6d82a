import pytest

from engine.match import describe, what_next
from engine.refusals import Impossible, NotNow
from engine.rules import Names
from tests.engine.match.umpire import minute, octa

NAMES = Names(sides=["Rooks", "Kings", "Aces", "Jacks"], seats=list("ABCDEFGH"))


def timed_out(*left, **terms):
    table = octa(**terms).started()
    table.counts(*left)
    table.time_up()
    return table


def test_nobody_advances_from_a_tie_on_time_until_sudden_death_is_entered():
    table = timed_out(3, 1, 5, 1)

    assert (table.state.status, table.state.result) == ("playing", None)
    assert set(table.state.sudden_death.order) == {1, 3}
    with pytest.raises(NotNow):
        table.confirm()

    table.shots(3)
    table.confirm()

    assert table.places == (3, 2, 4, 1)
    assert (table.state.status, table.state.result.ending) == ("finished", "sudden_death")


def test_sudden_death_for_the_second_place_leaves_the_counts_alone():
    table = timed_out(1, 3, 3, 5, cuts=(2,))

    table.shots(2)

    assert table.places == (1, 3, 2, 4)
    assert table.state.result.left == (1, 3, 3, 5)


def test_an_absent_team_is_placed_last_and_the_others_play():
    table = octa()
    table.walkover(absent=[1])
    table.started()
    table.stroke()
    assert table.state.position.seat == 2

    table.counts(6, 6, 2, 6)
    table.time_up()

    assert table.places == (2, 4, 1, 2)
    assert table.state.result.absent == (1,)


def test_a_tie_that_decides_nothing_shares_its_place():
    assert timed_out(1, 3, 3, 5).places == (1, 2, 2, 4)
    assert timed_out(2, 2, 2, 5, cuts=()).places == (1, 1, 1, 4)


def test_a_final_plays_off_every_place_best_first():
    table = timed_out(4, 4, 4, 4, cuts=(1, 2, 3))

    for place, winner in enumerate((2, 0, 3), 1):
        assert table.state.sudden_death.place == place
        table.shots(winner)

    assert table.places == (2, 4, 1, 3)


def test_the_umpire_decides_only_when_every_shot_has_missed():
    table = timed_out(2, 2, 5, 5)
    with pytest.raises(NotNow):
        table.decision(winner=1, reason="Nearer")

    table.shots()

    assert (table.state.sudden_death, table.state.undecided) == (None, (0, 1))
    assert what_next(table.state, NAMES) == "The umpire decides between Rooks and Kings."
    for refused in ({"winner": 2, "reason": "Nearer"}, {"winner": 1, "reason": " "}):
        with pytest.raises(Impossible):
            table.decision(**refused)
    table.decision(winner=1, reason="Nearer")
    assert (table.places, table.state.result.ending) == ((2, 1, 3, 3), "decision")


def test_shots_follow_the_lot_which_the_umpire_may_draw_instead():
    table = timed_out(2, 2, 2, 5)
    table.lot(order=[2, 0, 1])

    with pytest.raises(NotNow):
        table.sudden_death(side=0, scored=True)
    table.sudden_death(side=2, scored=False)
    assert "lot" not in table.allowed
    table.sudden_death(side=0, scored=True)

    assert table.places == (1, 2, 2, 4)


def test_with_equal_shots_misses_drop_out_and_three_rounds_are_the_most():
    table = timed_out(2, 2, 2, 5, sudden_death="equal_shots")
    before = table.state.seq

    table.shots(0, 1)

    assert table.state.undecided == (0, 1)
    assert table.state.seq - before == 3 + 2 + 2


def test_with_equal_shots_the_first_to_score_has_not_yet_won():
    table = timed_out(2, 2, 5, 5, sudden_death="equal_shots")
    first, second = table.state.sudden_death.order

    table.sudden_death(side=first, scored=True)
    assert table.state.status == "playing"
    table.sudden_death(side=second, scored=False)

    assert table.places[first] == 1


def test_teams_that_finish_in_one_round_go_to_sudden_death():
    table = octa().started()
    table.counts(1, 4, 1, 3, queen=3)
    table.stroke(pocketed=[1, 0, 0, 0])
    table.stroke(seat=2, pocketed=[0, 0, 1, 0])
    table.stroke()

    table.shots(2)

    assert table.places == (2, 4, 1, 3)


def test_an_immediate_finish_ends_the_match_and_its_clock():
    table = octa(finish="immediate").started()
    table.counts(1, 4, 2, 3)
    table.stroke(at=7, pocketed=[1, 0, 0, 0], queen=True)

    assert (table.state.status, table.places) == ("over", (1, 4, 2, 3))
    assert table.state.clock.read(minute(60)) == 7 * 60
    assert table.state.queens == (1, 0, 0, 0, 0, 0, 0, 0)
    with pytest.raises(NotNow, match="over"):
        table.stroke()


def test_at_time_the_queens_finisher_is_ahead_of_a_team_that_only_emptied():
    table = octa(queen_needed="own_team").started()
    table.counts(1, 3, 3, 0, queen=0)
    table.stroke(pocketed=[1, 0, 0, 0])

    table.time_up()

    assert table.places == (1, 3, 3, 2)


def test_the_stroke_in_progress_counts_and_none_after_it():
    table = octa().started()
    table.stroke(at=14.9, pocketed=[1, 0, 0, 0])
    table.stroke(at=15.05, pocketed=[1, 0, 0, 0])

    with pytest.raises(NotNow, match="Time is up"):
        table.stroke(at=15.2, pocketed=[1, 0, 0, 0])
    assert table.state.status == "playing"
    table.time_up(at=15.3)

    assert table.state.result.left == (4, 6, 6, 6)


def test_a_pause_is_not_played_time():
    table = octa(minutes=10).started()
    table.pause(at=4)
    with pytest.raises(NotNow, match="paused"):
        table.stroke(at=5)
    table.resume(at=9)
    table.stroke(at=14)

    assert not table.state.bell
    assert table.state.clock.read(minute(14)) == 9 * 60


def test_undo_neither_gives_back_played_time_nor_counts_a_pause():
    table = octa().started()
    table.stroke(at=1, pocketed=[1, 0, 0, 0])
    table.pause(at=2)
    table.resume(at=10)

    for _ in range(3):
        table.undo(at=10)

    assert table.state.position.left == (6, 6, 6, 6)
    assert table.state.clock.read(minute(11)) == 3 * 60


def test_undoing_a_brushed_time_up_carries_on_from_where_the_clock_stopped():
    table = octa().started()
    table.time_up(at=6)
    table.undo(at=8)

    assert table.state.sudden_death is None
    assert table.state.clock.read(minute(9)) == 7 * 60


def test_a_clock_that_is_put_right_can_be_put_back():
    table = octa().started()
    table.stroke(at=20)
    table.set_clock(at=20, seconds=120)
    assert "stroke" in table.allowed

    table.undo(at=21)

    assert table.state.clock.read(minute(21)) == 21 * 60


def test_naming_a_seat_records_the_misses_before_it():
    table = octa().started()

    step = table.stroke(seat=3, pocketed=[0, 0, 0, 1])
    words = describe(step.entry, step.ruling, NAMES)

    assert [miss.seat for miss in step.ruling.misses] == [0, 1, 2]
    assert words.headline == "D pocketed 1 black cookie."
    assert "Missed before this stroke: A, B and C." in words.detail


def test_a_new_turn_goes_all_the_way_round_and_loses_a_pending_queen():
    table = octa().started()
    table.stroke(pocketed=[1, 0, 0, 0])
    table.stroke(queen=True)

    step = table.stroke(seat=0, new_turn=True, pocketed=[1, 0, 0, 0])

    assert len(step.ruling.misses) == 8
    assert table.state.position.queen == "board"


def test_misses_that_would_end_the_board_refuse_the_stroke():
    table = octa().started()
    table.counts(1, 4, 4, 4, queen=1)
    table.stroke(pocketed=[1, 0, 0, 0])
    before = table.state

    with pytest.raises(Impossible, match="would have ended"):
        table.stroke(seat=5, pocketed=[0, 1, 0, 0])
    assert table.state == before


def test_an_umpire_may_run_only_the_clock_and_type_the_counts():
    table = octa().started()
    table.time_up(at=15)

    table.result(left=[4, 2, 5, 6])

    assert (table.state.status, table.places, table.state.warnings) == ("finished", (2, 1, 3, 4), ())
    with pytest.raises(NotNow, match="correction"):
        table.undo()


def test_typed_counts_that_differ_from_the_strokes_are_pointed_out():
    table = octa().started()
    table.stroke(pocketed=[1, 0, 0, 0])

    table.result(left=[6, 2, 5, 6])

    assert [warning.logged for warning in table.state.warnings] == [(5, 6, 6, 6)]


def test_a_typed_tie_that_matters_leaves_sudden_death_due():
    table = octa()
    table.result(left=[3, 1, 5, 1])
    assert table.state.status == "playing"

    table.shots(1)

    assert (table.state.status, table.places) == ("over", (3, 1, 4, 2))


def test_a_lone_team_wins_by_walkover_and_an_empty_table_has_no_winner():
    table = octa(absent=(0,))
    table.walkover(absent=[1, 3])
    assert (table.state.status, table.places) == ("finished", (2, 2, 1, 2))

    table.undo()
    table.walkover(absent=[1, 2, 3])

    assert (table.state.result.ending, table.places) == ("double_walkover", (4, 4, 4, 4))
    assert octa(absent=(0, 1, 2)).state.status == "finished"


def test_a_team_disqualified_during_a_tie_leaves_it():
    table = timed_out(3, 1, 5, 1)

    table.disqualification(side=1, reason="Moved a cookie")

    assert table.places == (2, 4, 3, 1)


def test_the_break_passes_on_if_its_team_turns_out_to_be_absent():
    table = octa()
    table.toss(seat=1)
    table.walkover(absent=[1])

    assert (table.state.position.breaker, table.state.position.seat) == (2, 2)


def test_a_drawn_toss_is_recorded_and_never_falls_to_an_absent_team():
    seats = {octa(seed=seed, absent=(2,)).toss().entry.seat for seed in range(60)}

    assert seats == {0, 1, 3, 4, 5, 7}


def test_the_team_that_won_the_toss_names_its_breaker():
    table = octa()
    table.toss(seat=1)
    with pytest.raises(Impossible):
        table.breaker(seat=2)

    table.breaker(seat=5)

    assert table.state.position.seat == 5


@pytest.mark.parametrize(("choice", "seat"), [("play_both_seats", 1), ("skip_seat", 2), ("forfeit", 2)])
def test_an_empty_seat_follows_the_option(choice, seat):
    table = octa(missing_partner=choice)
    table.missing_partner(seat=1)
    table.started()
    table.stroke()

    assert table.state.position.seat == seat
    assert table.state.absent == ((1,) if choice == "forfeit" else ())


def test_the_stroke_clock_restarts_with_each_stroke_and_running_out_loses_the_turn():
    table = octa(stroke_seconds=30).started()
    table.stroke(at=1, pocketed=[1, 0, 0, 0])
    assert not table.state.stroke_clock.run_out(minute(1.4))
    assert table.state.stroke_clock.run_out(minute(1.5))

    table.timeout(at=1.5)

    assert table.state.position.seat == 1


def test_a_foul_out_of_turn_costs_a_cookie_and_leaves_the_turn():
    table = octa().started()
    table.counts(6, 4, 6, 6)

    table.foul(seat=5)

    assert (table.state.position.left, table.state.position.seat) == ((6, 5, 6, 6), 0)


def test_toss_and_start_come_once_before_the_first_stroke():
    table = octa()
    for early in (table.start, table.stroke, table.undo, table.time_up):
        with pytest.raises(NotNow):
            early()
    table.started()
    for again in (table.toss, table.start):
        with pytest.raises(NotNow):
            again()
    with pytest.raises(Impossible, match="no “board” entry"):
        table.wins(0, 3)
