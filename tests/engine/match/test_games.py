import pytest

from engine.match import describe, what_next
from engine.refusals import Impossible, NotNow
from tests.engine.match.umpire import minute, two


def level_after(boards, table):
    for number in range(boards):
        table.wins(number % 2, 1)
    return table


def test_a_game_keeps_its_raw_total_and_publishes_the_target():
    table = two(games=1).started()
    for left in (9, 6, 9):
        table.wins(0, left, queen=0)

    assert [board.totals for board in table.state.boards] == [(12, 0), (21, 0), (33, 0)]
    assert (table.state.status, table.state.games) == ("over", ((25, 0),))


@pytest.mark.parametrize(
    ("match", "queen_points"),
    [({}, 0), ({"queen_cutoff": None}, 3), ({"target": 29, "queen_points": 5, "queen_cutoff": 24}, 5)],
)
def test_the_queen_counts_as_the_stage_says(match, queen_points):
    table = two(**match).started()
    table.set_position(position={"score": [22, 0]})

    table.wins(0, 1, queen=0)

    assert table.state.boards[0].queen_points == queen_points
    assert table.state.boards[0].totals == (23 + queen_points, 0)


def test_a_game_without_a_board_limit_stores_all_fourteen_boards():
    table = level_after(12, two(games=1, boards=None).started())
    table.wins(0, 9, queen=0)
    table.wins(0, 9)

    assert len(table.state.card[0].boards) == 14
    assert table.state.games == ((25, 6),)


def test_the_leader_wins_at_the_board_limit():
    table = level_after(7, two(games=1).started())
    table.wins(1, 4)

    assert (table.state.games, table.places) == (((4, 7),), (2, 1))


def test_a_level_game_gets_one_more_board_with_its_own_toss():
    table = level_after(8, two(games=1).started())
    table.toss(seat=1)
    table.wins(0, 2)

    assert table.state.boards[8].breaker == 1
    assert table.state.toss.seat == 0
    assert table.state.games == ((6, 4),)


def test_a_level_one_game_league_match_is_a_draw():
    assert level_after(8, two(games=1, cuts=()).started()).places == (1, 1)
    assert level_after(8, two(games=3, cuts=()).started()).state.card[0].ending is None


def test_a_shoot_out_settles_a_level_game():
    table = level_after(4, two(boards=4, when_level="shoot_out").started())

    table.shots(1)

    assert [(game.winner, game.ending) for game in table.state.card] == [(1, "sudden_death"), (None, None)]


def test_best_of_three_boards_counts_boards_and_not_points():
    table = two(decided_by="boards").started()
    table.wins(0, 9, queen=0)
    table.wins(1, 1)
    table.wins(1, 1)

    assert (table.state.games, table.places) == (((1, 2),), (2, 1))


def test_the_break_goes_round_and_games_open_in_turn():
    table = two(team_size=2).started(seat=3)
    for winner in (0, 0, 0, 1, 1, 1):
        table.wins(winner, 9)
    assert [board.breaker for board in table.state.boards] == [3, 0, 1, 0, 1, 2]
    assert table.state.position.seat == 3

    table.breaker(seat=1)
    table.wins(0, 1)

    assert table.state.position.seat == 2


@pytest.mark.parametrize(("match", "left", "after"), [({}, 1, [4]), ({}, 7, [2]), ({"boards": None}, 3, [5])])
def test_sides_change_after_each_game_and_once_in_the_third(match, left, after):
    table = two(**match).started()
    table.game(score=[25, 3])
    assert what_next(table.state) == "Change sides, and then Seat 2 breaks."
    table.game(score=[9, 25])

    changes = [
        n for n in range(1, 6) if table.state.status == "playing" and table.wins(0, left).state.change_sides
    ]

    assert changes == after


def test_one_match_takes_strokes_then_boards_then_a_final_score():
    table = two(team_size=2).started()
    table.stroke(pocketed=[8, 0])
    table.stroke(pocketed=[1, 0], queen=True)
    table.wins(0, 9, queen=0, queen_seat=2)
    table.wins(0, 4)
    table.result(games=[[25, 0], [11, 25], [31, 12]])

    assert table.state.games == ((25, 0), (11, 25), (25, 12))
    assert (table.state.queens, table.state.slams) == ((1, 0, 1, 0), (1, 0, 0, 0))
    assert (table.state.status, table.state.warnings) == ("finished", ())


def test_a_total_that_the_boards_contradict_is_refused_unless_insisted_on():
    table = two(games=1).started()
    table.wins(0, 5, queen=0)

    with pytest.raises(Impossible, match="come to 8–0, but 0–25 was typed"):
        table.result(games=[[0, 25]])
    table.result(games=[[0, 25]], override=True)

    assert [(warning.logged, warning.typed) for warning in table.state.warnings] == [((8, 0), (0, 25))]
    assert table.state.boards[0].points == (8, 0)


def test_a_claimed_extra_point_can_end_the_game():
    table = two(games=1).started()
    table.counts(1, 5, score=[0, 23])
    table.stroke(pocketed=[1, 0], striker=True)
    assert table.state.games == ((0, 24),)
    with pytest.raises(Impossible):
        table.claim(points=2)

    table.claim(points=1)

    assert (table.state.status, table.state.boards[0].extra) == ("over", 1)


def test_a_claim_can_level_a_game_that_had_ended():
    table = two(boards=2).started()
    table.wins(0, 4)
    table.wins(1, 3)
    assert len(table.state.card) == 2

    table.claim(points=1)

    assert [(game.score, game.ending) for game in table.state.card] == [((4, 4), None)]
    table.stroke()
    assert "claim" not in table.allowed


def test_a_board_is_never_worth_more_than_twelve():
    with pytest.raises(Impossible, match="allows is 1"):
        two().started().wins(0, 8, queen=0, extra=2)


def test_the_umpire_ticks_a_slam_for_a_winner():
    table = two(team_size=2).started()
    table.wins(1, 9, queen=1)
    with pytest.raises(Impossible):
        table.slam(seat=0)

    table.slam(seat=3)

    assert (table.state.boards[0].slam, table.state.slams) == ("black", (0, 0, 0, 1))


def test_a_replayed_board_keeps_its_number_and_breaker():
    table = two().started(seat=1)
    table.stroke(pocketed=[0, 2])

    table.replay()

    assert (table.state.boards, table.state.position.left, table.state.position.seat) == ((), (9, 9), 1)


def test_a_lost_board_goes_on_the_card():
    table = two().started()
    table.stroke(pocketed=[2, 0])

    table.lose_board(side=0, offence="left_seat")

    assert table.state.games == ((0, 10),)


def test_a_due_can_be_waived_only_while_there_is_one():
    table = two().started()
    assert "waive" not in table.allowed
    table.stroke(pocketed=[2, 0])
    table.stroke(striker=True)

    table.waive(side=0)

    assert table.state.position.left == (7, 9)


def test_the_board_in_play_is_finished_when_a_games_time_is_up():
    table = two(games=1, minutes=30).started()
    table.wins(0, 3, at=10)
    table.stroke(at=29)
    table.time_up(at=30)
    assert table.state.status == "playing"

    table.wins(1, 5, at=33)

    assert (table.state.games, table.state.result.ending) == (((3, 5),), "time")


@pytest.mark.parametrize("board_first", [True, False])
def test_the_last_whole_board_and_the_call_of_time_come_in_either_order(board_first):
    table = two(games=1, minutes=30).started()
    table.wins(0, 3, at=10)
    last = [lambda: table.wins(1, 5, at=32), lambda: table.time_up(at=32)]

    for enter in last if board_first else reversed(last):
        enter()
        assert table.state.status == "over"

    assert table.state.games == ((3, 5),)
    assert "board" not in table.allowed


def test_each_game_has_its_own_clock():
    table = two(minutes=30).started()
    table.game(at=20, score=[25, 4])
    with pytest.raises(NotNow):
        table.time_up(at=21)
    table.resume(at=24)

    assert table.state.clock.read(minute(30)) == 6 * 60
    assert (table.state.card[0].clock.started, table.state.card[0].finished) == (minute(0), minute(20))


def test_fewer_men_left_wins_a_board_that_runs_out_of_time():
    table = two(board_minutes=10).started()
    table.stroke(at=1, pocketed=[3, 1])
    table.stroke(at=10.1)
    assert "stroke" not in table.allowed

    table.time_up(at=10.2)

    assert table.state.games == ((8, 0),)
    assert "stroke" in table.allowed


@pytest.mark.parametrize("rules", ["online", "freestyle"])
def test_a_match_of_one_board_that_runs_out_of_time_is_won_on_time(rules):
    table = two(rules, board_minutes=10).started()
    table.stroke(pocketed=[1, 0])

    table.time_up()

    assert (table.places, table.state.result.ending) == ((1, 2), "time")
    assert "time_up" not in table.allowed


def test_a_freestyle_board_has_points_and_no_men_left():
    with pytest.raises(Impossible, match="scored by its points"):
        two("freestyle").started().board(winner=0, points=[200, 120], left=3)


def test_conceding_leaves_no_negative_score_where_nothing_is_worth_a_point():
    table = two("freestyle", options={"white_value": 0, "black_value": 0, "queen_value": 0}).started()

    table.concede(side=0)

    assert (table.places, table.state.games) == ((2, 1), ((0, 0),))


def test_a_protest_holds_the_result_until_it_is_rejected():
    table = two(games=1, target=9).started()
    table.wins(0, 9)
    table.protest(side=1, reason="The queen was not covered")
    with pytest.raises(NotNow, match="held"):
        table.confirm()

    table.protest_ruling(upheld=False)
    table.confirm()

    assert table.places == (1, 2)


def test_an_upheld_protest_goes_back_to_the_start_of_that_board():
    table = two(games=1).started()
    table.wins(1, 2, at=5)
    table.wins(0, 9, at=10)
    table.protest(at=11, side=1)
    table.wins(0, 9, at=15)
    table.result(games=[[25, 2]])
    assert table.state.status == "over"

    step = table.protest_ruling(at=50, upheld=True)

    assert (table.state.games, table.state.position.seat) == (((0, 2),), 1)
    assert table.state.clock.read(minute(55)) == 5 * 60
    assert "game 1, board 2" in describe(step.entry, step.ruling).detail


def test_a_protest_needs_its_fee_and_must_come_in_time():
    table = two().started()
    table.wins(0, 2, at=5)

    with pytest.raises(Impossible, match="fee"):
        table.protest(at=6, side=1, fee_paid=False)
    with pytest.raises(NotNow, match="too late"):
        table.protest(at=21, side=1)


def test_a_walkover_is_twenty_five_nil_a_game_and_can_be_undone():
    table = two()
    table.walkover(absent=[0])
    assert (table.state.games, table.places) == (((0, 25), (0, 25)), (2, 1))

    table.undo()

    assert (table.state.status, table.state.result, table.state.absent) == ("ready", None, ())


def test_a_retirement_keeps_the_games_played():
    table = two().started()
    table.game(score=[25, 10])
    table.wins(0, 7)

    table.retirement(side=0)

    assert (table.state.games, table.state.result.ending) == (((25, 10), (7, 25), (0, 25)), "retirement")


def test_a_game_or_the_match_can_be_conceded():
    table = two().started()
    table.wins(1, 4)
    table.concede(side=1, what="game")
    assert table.state.games == ((25, 4),)

    table.concede(side=0)

    assert (table.places, table.state.result.ending, table.state.result.absent) == ((2, 1), "conceded", ())


@pytest.mark.parametrize(("match", "boards"), [({"boards": 1}, 1), ({"target": 13}, 2), ({"target": 25}, 4)])
def test_classic_is_one_board_or_runs_to_its_target(match, boards):
    table = two("classic", **match).started()
    while table.state.status == "playing":
        table.wins(0, 4, queen=0)

    assert len(table.state.boards) == boards


@pytest.mark.parametrize(("cuts", "status"), [((), "over"), ((1,), "playing")])
def test_a_drawn_online_board_is_replayed_in_a_knockout(cuts, status):
    table = two("online", cuts=cuts).started()
    table.counts(4, 4, strokes=149)

    table.stroke()

    assert table.state.status == status
    assert table.state.position.left == ((9, 9) if cuts else (4, 4))


@pytest.mark.parametrize(("cuts", "places"), [((), (1, 1)), ((1,), (2, 1))])
def test_a_drawn_freestyle_knockout_goes_to_the_queen(cuts, places):
    table = two("freestyle", cuts=cuts).started()
    table.counts(0, 1, queen=1, taken=[[4, 7], [5, 1]])

    table.stroke(pocketed=[0, 1])

    assert (table.state.games, table.places) == (((160, 160),), places)


def test_three_online_timeouts_in_a_row_are_leaving():
    table = two("online").started()
    assert table.state.stroke_clock.limit == 120
    for _ in range(2):
        table.timeout()
        table.stroke()

    table.timeout()

    assert (table.state.status, table.places, table.state.result.absent) == ("finished", (2, 1), (0,))


def test_the_winner_of_the_toss_may_choose_a_side_and_give_away_the_break():
    table = two()

    table.toss(winner=0, choice="side")

    assert (table.state.toss.winner, table.state.position.seat) == (0, 1)
