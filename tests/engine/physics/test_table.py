import math
from collections import Counter
from itertools import combinations

import msgspec
import numpy as np
import pytest
from pytest import approx

from engine.physics import Disc, Shot, Table, check_shot, free_places, settle, table_for
from engine.refusals import Impossible
from engine.rules import Sketch, rule_set
from tests.engine.physics.lies import OCTAGON, SQUARE, men_at, scattered, table_of

BASE = -0.2526


def chairs(table):
    """The bearing of each seat from the centre, anticlockwise from the right."""
    return [round(math.degrees(math.atan2(*line.point(0.5)[::-1]))) % 360 for line in table.base_lines]


def closest(discs):
    return min(math.dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(discs, 2))


def test_the_square_board_has_the_federations_sizes():
    line = SQUARE.base_lines[0]

    assert (*line.left, *line.right) == approx((-0.2191, BASE, 0.2191, BASE))
    assert np.abs(SQUARE.corners) == approx(0.37)
    assert np.abs(SQUARE.pockets) == approx(0.37 - 0.02225)


def test_seats_follow_the_direction_of_play_and_partners_face_each_other():
    assert chairs(table_of("icf", 2, 2)) == [270, 90]
    assert chairs(table_of("icf", 2, 4)) == [270, 0, 90, 180]
    assert chairs(table_of("octa", 4)) == [270, 225, 180, 135, 90, 45, 0, 315]
    assert chairs(table_of("octa", 3)) == [270, 225, 180, 90, 45, 0]


def test_the_whites_form_a_y_and_belong_to_the_breaker():
    rules = rule_set("icf")
    rack = table_for(rules, rules.opening(breaker=1)).rack

    assert Counter(disc.colour for disc in rack) == {"queen": 1, 0: 9, 1: 9}
    assert [disc.colour for disc in rack if abs(disc.x) < 1e-9 and disc.y > 0] == [1, 1]
    assert closest(rack) == approx(0.0319)


@pytest.mark.parametrize("teams", [2, 3, 4])
@pytest.mark.parametrize("cookies", range(2, 10))
def test_every_octa_rack_is_whole_and_nothing_touches(teams, cookies):
    rack = table_of("octa", teams, cookies=cookies).rack

    assert Counter(disc.colour for disc in rack) == {"queen": 1} | dict.fromkeys(range(teams), cookies)
    assert closest(rack) > 0.03189
    assert len({disc.id for disc in rack}) == len(rack)


def test_the_queen_starts_inside_eight_cookies_in_rotation():
    assert [disc.colour for disc in OCTAGON.rack if math.hypot(disc.x, disc.y) < 0.05] == [
        "queen",
        *[0, 1, 2, 3] * 2,
    ]


def test_a_table_survives_storage():
    assert msgspec.json.decode(msgspec.json.encode(OCTAGON), type=Table) == OCTAGON


def test_place_and_angle_are_seen_from_the_shooters_chair():
    launch = check_shot(SQUARE, (), 1, Shot(0, 0, 1))

    assert (launch.x, launch.y, launch.vx, launch.vy) == approx((0.2191, -BASE, -3.5, 0))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *((field, bad) for field in ("place", "angle", "power") for bad in (math.nan, math.inf, -1, 10**400)),
        ("place", 1.01),
        ("power", 0),
        ("power", 1.01),
        ("angle", 0),
        ("angle", 180),
        ("angle", 270),
    ],
    ids=lambda value: str(value)[:8],
)
def test_an_illegal_shot_is_refused_by_the_name_of_its_fault(field, value):
    with pytest.raises(Impossible) as refused:
        check_shot(OCTAGON, (), 0, Shot(**{"place": 0.5, "angle": 90, "power": 1, field: value}))

    assert refused.value.field == field


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_is_not_at_the_table_cannot_shoot(seat):
    with pytest.raises(Impossible, match="no seat"):
        check_shot(SQUARE, (), seat, Shot(0.5, 90, 1))


def test_only_icf_allows_a_backward_shot():
    assert check_shot(SQUARE, (), 0, Shot(0.5, 270, 1)).vy == -3.5
    for name in ("online", "classic", "freestyle"):
        with pytest.raises(Impossible, match="forwards"):
            check_shot(table_of(name), (), 0, Shot(0.5, 270, 1))


def test_the_striker_goes_beside_a_man_but_not_on_it():
    discs = men_at((0, BASE + 0.01))

    (start, before), (after, end) = free_places(SQUARE, discs, 0)

    assert (start, end) == (0, 1)
    for legal, illegal in ((before, before + 1e-4), (after, after - 1e-4)):
        check_shot(SQUARE, discs, 0, Shot(legal, 90, 1))
        with pytest.raises(Impossible, match="on a piece"):
            check_shot(SQUARE, discs, 0, Shot(illegal, 90, 1))


def test_men_can_cover_a_whole_base_line():
    assert free_places(SQUARE, men_at(*((step * 0.07, BASE) for step in range(-3, 4))), 0) == []


def test_a_returned_queen_takes_the_centre_and_a_man_goes_beside_her():
    discs = (Disc(1, 0, 0.2, 0.2), Disc(3, 1, -0.2, 0.2))

    settled = settle(discs, rule_set("classic").position(Sketch(left=(1, 2))))

    assert settled[:3] == (*discs, Disc(2, "queen", 0, 0))
    assert (settled[3].colour, math.hypot(settled[3].x, settled[3].y)) == (1, approx(0.0319))


def test_a_waived_penalty_lifts_the_man_last_placed():
    discs = (Disc(5, 0, 0.2, 0.2), Disc(3, 1, -0.2, 0.2), Disc(1, 0, 0, 0))

    assert settle(discs, rule_set("icf").position(Sketch(left=(1, 1), queen=0))) == discs[:2]


@pytest.mark.parametrize("seed", range(10))
def test_no_free_spot_is_nearer_the_centre_than_a_returned_piece(seed):
    discs = scattered(np.random.default_rng(seed), SQUARE, 8, spread=0.065)
    position = msgspec.structs.replace(rule_set("icf").opening(), left=(8, 0))

    queen = settle(discs, position)[-1]

    grid = np.add.outer(np.linspace(-0.1, 0.1, 201), np.linspace(-0.1j, 0.1j, 201)).ravel()
    free = grid[(abs(grid[:, None] - [complex(disc.x, disc.y) for disc in discs]) >= 0.0319).all(axis=1)]
    assert math.hypot(queen.x, queen.y) <= abs(free).min() + 1e-9
    assert closest((*discs, queen)) >= 0.0318
