from collections import Counter
from itertools import islice

import numpy as np
import pytest
from msgspec.structs import replace

from engine.bots import BOTS, choose_shot, play_board, search, self_play, sudden_death_shot
from engine.bots.aiming import lines_to
from engine.physics import Disc, Shot, check_shot, shoot, table_for
from engine.physics.simulation import try_launches
from engine.refusals import Impossible
from engine.rules import RULE_SETS, Sketch, rule_set
from tests.engine.physics.lies import OCTAGON, SQUARE, men_at

EASY, MEDIUM, HARD = BOTS.values()
STEADY = replace(HARD, aim_noise=0.1, simulations=1500)  # Shows what a bot means to do.
# Beside the two far pockets of the square board, and out of reach behind the shooter's line.
LEFT, RIGHT, BEHIND = (-0.29, 0.29), (0.29, 0.29), (0.0, -0.35)


def strokes_from(name, sketch, discs, bot=STEADY):
    rules = rule_set(name)
    position = rules.position(sketch)
    shots = [choose_shot(rules, position, discs, bot, seed) for seed in range(8)]
    return [shoot(table_for(rules, position), discs, 0, shot).stroke for shot in shots]


@pytest.mark.parametrize(
    ("name", "sides", "seats"), [*((name, 2, 4) for name in RULE_SETS), ("octa", 3, 6), ("octa", 4, 8)]
)
def test_bots_finish_a_board_whose_strokes_an_umpire_could_have_entered(name, sides, seats):
    rules = rule_set(name)
    position = rules.opening(sides, seats, breaker=1)

    for move in play_board(rules, position, [MEDIUM, EASY, EASY, MEDIUM][:sides], seed=1):
        assert rules.judge(position, move.stroke) == move.ruling
        position = move.ruling.position
        on_board = Counter({"queen": position.queen == "board"} | dict(enumerate(position.left)))
        assert Counter(disc.colour for disc in move.discs) == on_board

    assert move.ruling.end


def test_a_seed_replays_exactly_and_another_seed_differs():
    rules = rule_set("classic")

    def opening_moves(seed):
        return list(islice(play_board(rules, rules.opening(), [MEDIUM, EASY], seed), 6))

    assert opening_moves("final") == opening_moves("final") != opening_moves(-3)


@pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)
def test_a_bot_keeps_to_its_count_of_simulations(bot, monkeypatch):
    counts = []

    def counted(table, men, launches):
        counts.append(len(launches))
        return try_launches(table, men, launches)

    monkeypatch.setattr(search, "try_launches", counted)
    rules = rule_set("freestyle")

    choose_shot(rules, rules.opening(), SQUARE.rack, bot, 0)

    assert 0.8 * bot.simulations < sum(counts) <= bot.simulations


@pytest.mark.parametrize("table", [SQUARE, OCTAGON], ids=["square", "octagon"])
def test_a_steady_hand_pockets_along_the_aimed_lines_directly_and_off_a_cushion(table):
    lines = lines_to(table, 0, np.array([(0.13, 0.05)]), np.array([0.3]))
    angles = np.degrees(np.arctan2(lines.ahead, lines.across))
    pocketed = {"direct": [], "cushion": []}

    for index in map(tuple, np.argwhere(lines.ease > 0.05)):
        shot = Shot(0.3, angles[index], min(1.3 * lines.power[index], 1))
        pocketed["cushion" if index[-1] else "direct"].append(
            shoot(table, men_at((0.13, 0.05)), 0, shot).stroke.pocketed[0]
        )

    assert np.mean(pocketed["direct"]) == 1
    assert np.mean(pocketed["cushion"]) > 0.7  # Some lines meet the man, or another wall, on the way out.


@pytest.mark.parametrize("name", ["online", "classic", "icf"])
def test_a_bot_takes_the_queen_before_its_last_man(name):
    discs = (Disc(1, "queen", *LEFT), Disc(2, 0, *RIGHT), Disc(3, 1, *BEHIND))

    strokes = strokes_from(name, Sketch(left=(1, 1)), discs)

    assert all(stroke.queen and not stroke.striker for stroke in strokes)


def test_a_bot_covers_the_queen():
    discs = (Disc(2, 0, *RIGHT), Disc(3, 0, *BEHIND), Disc(5, 0, -0.1, -0.35), Disc(4, 1, *LEFT))

    # The real Hard, since a steadier hand is tempted by narrow shots at two men.
    strokes = strokes_from("classic", Sketch(left=(3, 1), queen="pending"), discs, HARD)

    assert all(stroke.pocketed[0] and not stroke.striker for stroke in strokes)


def test_a_bot_leaves_a_queen_that_it_has_no_right_to_yet():
    own = [Disc(2, 0, *RIGHT), *(Disc(3 + step, 0, step * 0.04 - 0.14, -0.35) for step in range(8))]
    discs = (Disc(1, "queen", *LEFT), *own, Disc(11, 1, 0.25, -0.35))

    strokes = strokes_from("icf", Sketch(left=(9, 1)), discs)

    assert all(stroke.pocketed[0] for stroke in strokes)


def test_a_bot_neither_fouls_nor_sinks_the_other_sides_last_man():
    discs = (Disc(2, 0, *BEHIND), Disc(3, 1, *RIGHT))

    strokes = strokes_from("online", Sketch(left=(1, 1), queen=1), discs)

    assert not any(stroke.pocketed[1] or stroke.striker for stroke in strokes)


def test_a_freestyle_bot_prefers_the_man_worth_more():
    discs = (Disc(2, 1, *LEFT), Disc(3, 0, *RIGHT))

    strokes = strokes_from("freestyle", Sketch(left=(1, 1), queen=1, taken=((4, 4), (4, 4))), discs)

    assert all(stroke.pocketed[0] for stroke in strokes)


def test_a_bot_finds_the_one_gap_in_a_crowded_base_line_and_has_no_shot_without_it():
    rules = rule_set("online")
    position = rules.position(Sketch(left=(7, 1), queen=1))
    wall = [Disc(step + 4, 0, step * 0.07, -0.2526) for step in range(-3, 4)]
    other = Disc(8, 1, *LEFT)
    gapped = [*wall[:-1], replace(wall[-1], x=0.2132), other]

    for seed in range(5):
        assert (
            0.176 < check_shot(SQUARE, gapped, 0, choose_shot(rules, position, gapped, EASY, seed)).x < 0.177
        )
    assert choose_shot(rules, position, [*wall, other], EASY, 0) is None


def test_hard_scores_in_sudden_death_more_often_than_easy():
    rules = rule_set("octa")

    easy, hard = (
        sum(sudden_death_shot(rules, rules.opening(), 2, bot, seed) for seed in range(30))
        for bot in (EASY, HARD)
    )

    assert easy < hard


def test_a_hand_steadies_only_once_a_board_drags_on():
    rules = rule_set("online")
    discs = (Disc(2, 0, 0.2, 0.2), Disc(3, 1, *BEHIND))

    def pocketed(strokes):
        position = rules.position(Sketch(left=(1, 1), queen=0, strokes=strokes))
        shots = [choose_shot(rules, position, discs, EASY, seed) for seed in range(60)]
        return sum(shoot(SQUARE, discs, 0, shot).stroke.pocketed[0] for shot in shots)

    assert max(pocketed(20), pocketed(50)) < pocketed(140)


@pytest.mark.parametrize(
    "discs",
    [
        SQUARE.rack[1:],
        SQUARE.rack[:-1],
        (*SQUARE.rack, Disc(30, 0, *LEFT)),
        (*SQUARE.rack, Disc(30, 2, *LEFT)),
    ],
    ids=["no queen", "a man short", "a man over", "a third colour"],
)
def test_discs_that_disagree_with_the_position_are_refused(discs):
    rules = rule_set("classic")

    with pytest.raises(Impossible, match="do not agree with the position"):
        choose_shot(rules, rules.opening(), discs, EASY, 0)


def test_no_sudden_death_shot_is_taken_from_a_seat_that_is_not_there():
    rules = rule_set("classic")

    with pytest.raises(Impossible, match="from 0 to 1"):
        sudden_death_shot(rules, rules.opening(), 2, EASY, 0)


def test_every_side_needs_a_bot():
    rules = rule_set("octa")

    with pytest.raises(Impossible, match="each of the 4 sides"):
        next(play_board(rules, rules.opening(), [EASY], 0))


@pytest.mark.slow
@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.parametrize("bots", [(HARD, MEDIUM), (MEDIUM, EASY)], ids=["hard", "medium"])
def test_each_level_beats_the_one_below(name, bots):
    assert self_play(rule_set(name), bots, boards=6, seed=0).wins[0] >= 4
