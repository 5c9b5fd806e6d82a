import math

import numpy as np
import pytest
from pytest import approx

from engine.physics import Disc, Shot, shoot
from engine.physics import equipment as kit
from engine.physics.shots import STRIKER
from engine.rules import Stroke
from tests.engine.physics.lies import OCTAGON, SQUARE, men_at, random_shots, scattered, varied_lies

BASE = -0.2526
REACH = 0.0159 + 0.02065
SLOWING = 0.08 * 9.81


def first(played, disc, cause):
    return next(segment for segment in played.motion if (segment.disc, segment.cause) == (disc, cause))


def state(segment, t):
    """Where a replay draws the disc, and its speed."""
    speed = math.hypot(segment.vx, segment.vy)
    if not speed:
        return segment.x, segment.y, 0.0
    elapsed = min(t - segment.t, speed / SLOWING)
    share = elapsed - SLOWING * elapsed**2 / 2 / speed
    return segment.x + segment.vx * share, segment.y + segment.vy * share, speed - SLOWING * elapsed


def seeded_outcomes(shots_each):
    rng = np.random.default_rng(7)
    for table, discs in varied_lies(rng, (SQUARE, OCTAGON)):
        for shot in random_shots(rng, table, discs, shots_each):
            yield table, discs, shoot(table, discs, 0, shot)


def test_a_disc_stops_after_its_speed_squared_over_twice_the_slowing():
    played = shoot(SQUARE, (), 0, Shot(0.5, 90, 0.2))

    stop = first(played, STRIKER, "stop")
    assert (stop.x, stop.y) == approx((0, BASE + 0.7**2 / 2 / SLOWING), abs=1e-12)
    assert played.seconds == approx(0.7 / SLOWING)
    assert played.stroke == Stroke(pocketed=(0, 0), touched=False)


def test_after_a_straight_hit_the_striker_follows_the_man():
    played = shoot(SQUARE, men_at((0, 0)), 0, Shot(0.5, 90, 0.4))

    arrival = math.sqrt(1.4**2 - 2 * SLOWING * (-BASE - REACH))
    assert first(played, 1, "contact").vy == approx(arrival * 1.85 * 15 / 20.5)
    assert first(played, STRIKER, "contact").vy == approx(arrival * (15 - 0.85 * 5.5) / 20.5)


@pytest.mark.parametrize("cut", [-75, -30, 10, 45, 60, 85])
def test_a_cut_man_leaves_along_the_line_of_centres(cut):
    across, along = math.sin(math.radians(cut)), math.cos(math.radians(cut))

    man = first(shoot(SQUARE, men_at((REACH * across, 0)), 0, Shot(0.5, 90, 0.4)), 1, "contact")

    speed = math.sqrt(1.4**2 - 2 * SLOWING * (-BASE - REACH * along)) * along * 1.85 * 15 / 20.5
    assert (man.vx, man.vy) == approx((speed * across, speed * along))


def test_a_striker_at_full_force_crosses_the_board_three_and_a_half_times():
    motion = shoot(SQUARE, (), 0, Shot(0.5, 90, 1)).motion

    crossings = np.abs(np.diff([segment.y for segment in motion])).sum() / (0.74 - 0.0413)
    assert 3.5 <= crossings < 5


@pytest.mark.parametrize(("arrives", "leaves"), [(20, 18.84), (45, 43.15), (55, 53.24)])
def test_a_rebound_is_slower_and_a_little_steeper(arrives, leaves):
    launch, rebound = shoot(SQUARE, (), 0, Shot(1, arrives, 0.5)).motion[:2]

    assert math.degrees(math.atan2(rebound.vy, -rebound.vx)) == approx(leaves, abs=0.2)
    assert math.hypot(rebound.vx, rebound.vy) < 0.81 * state(launch, rebound.t)[2]


@pytest.mark.parametrize("table", [SQUARE, OCTAGON], ids=["square", "octagon"])
def test_a_disc_drops_when_its_centre_is_over_the_hole(table):
    start, pocket = table.base_lines[0].point(0.5), max(table.pockets, key=lambda p: (round(p[1], 6), p[0]))
    angle = math.degrees(math.atan2(pocket[1] - start[1], pocket[0] - start[0]))
    to_rim = math.dist(start, pocket) - 0.02225

    def drops(run):
        return shoot(table, (), 0, Shot(0.5, angle, math.sqrt(2 * SLOWING * run) / 3.5)).stroke.striker

    assert drops(to_rim + 1e-5)
    assert not drops(to_rim - 1e-5)


@pytest.mark.parametrize(
    ("colour", "stroke"),
    [(1, Stroke(pocketed=(0, 1))), ("queen", Stroke(pocketed=(0, 0), queen=True))],
)
def test_the_stroke_is_what_an_umpire_would_enter(colour, stroke):
    dx, dy = 0.34775, 0.34775 - BASE
    discs = (Disc(4, 0, -0.2, 0.2), Disc(9, colour, dx / 2, BASE + dy / 2))

    played = shoot(SQUARE, discs, 0, Shot(0.5, math.degrees(math.atan2(dy, dx)), 0.28))

    assert played.stroke == stroke
    assert played.discs == discs[:1]
    assert first(played, 9, "pocket")


@pytest.mark.parametrize("table", [SQUARE, OCTAGON], ids=["square", "octagon"])
def test_a_mirrored_shot_has_the_mirrored_result(table):
    rng = np.random.default_rng(1)
    discs = scattered(rng, table, 8)
    mirrored = men_at(*((-disc.x, disc.y) for disc in discs))
    for shot in random_shots(rng, table, discs, 50):
        one = shoot(table, discs, 0, shot)
        other = shoot(table, mirrored, 0, Shot(1 - shot.place, 180 - shot.angle, shot.power))

        assert other.stroke == one.stroke
        assert [complex(-d.x, d.y) for d in other.discs] == approx(
            [complex(d.x, d.y) for d in one.discs], abs=1e-5
        )


@pytest.mark.parametrize("seat", range(1, 8))
def test_every_seat_of_the_octagon_plays_alike(seat):
    rng = np.random.default_rng(seat)
    discs = scattered(rng, OCTAGON, 8)
    turn = np.exp(-1j * math.pi / 4 * seat)
    turned = men_at(*((z.real, z.imag) for z in (complex(d.x, d.y) * turn for d in discs)))
    for shot in random_shots(rng, OCTAGON, discs, 10):
        expected = [complex(d.x, d.y) * turn for d in shoot(OCTAGON, discs, 0, shot).discs]

        assert [complex(d.x, d.y) for d in shoot(OCTAGON, turned, seat, shot).discs] == approx(
            expected, abs=1e-5
        )


def test_a_break_does_not_depend_on_how_the_men_are_numbered():
    shot = Shot(0.43, 84, 1)

    forwards, backwards = (shoot(SQUARE, rack, 0, shot).discs for rack in (SQUARE.rack, SQUARE.rack[::-1]))

    assert [complex(d.x, d.y) for d in backwards[::-1]] == approx(
        [complex(d.x, d.y) for d in forwards], abs=1e-4
    )


def test_energy_never_rises():
    # Only the least parting speed can add any: 2 billionths of a joule, against 0.09 in a full stroke.
    allowance = kit.MAN_MASS * kit.PARTING_SPEED**2

    def energy(segments, t):
        return sum((0.015 if s.disc == STRIKER else 0.0055) * state(s, t)[2] ** 2 / 2 for s in segments)

    for _table, _discs, played in seeded_outcomes(12):
        latest = {STRIKER: played.motion[0]}
        rest = iter(played.motion[1:])
        for segment in rest:
            before = energy(latest.values(), segment.t)
            latest |= {
                s.disc: s for s in ([segment, next(rest)] if segment.cause == "contact" else [segment])
            }
            assert energy(latest.values(), segment.t) <= before + allowance


def test_a_replay_never_jumps_and_ends_where_the_discs_do():
    for _table, discs, played in seeded_outcomes(12):
        spots, latest = {disc.id: (disc.x, disc.y) for disc in discs}, {STRIKER: played.motion[0]}
        for segment in played.motion[1:]:
            was = state(latest[segment.disc], segment.t) if segment.disc in latest else spots[segment.disc]
            assert math.dist(was[:2], (segment.x, segment.y)) < 1e-9
            latest[segment.disc], spots[segment.disc] = segment, (segment.x, segment.y)

        assert all((segment.vx, segment.vy) == (0, 0) for segment in latest.values())
        assert all(spots[disc.id] == (disc.x, disc.y) for disc in played.discs)


def test_discs_never_pass_through_each_other_on_the_way():
    for _table, discs, played in seeded_outcomes(5):
        for t in np.linspace(0, 1, 40) ** 2 * played.seconds:
            latest = {segment.disc: segment for segment in played.motion if segment.t <= t}
            spots = {disc.id: complex(disc.x, disc.y) for disc in discs}
            spots |= {disc: complex(*state(segment, t)[:2]) for disc, segment in latest.items()}
            up = [disc for disc in spots if disc not in latest or latest[disc].cause != "pocket"]
            at = np.array([spots[disc] for disc in up])
            radii = np.array([0.02065 if disc == STRIKER else 0.0159 for disc in up])

            assert (abs(at - at[:, None]) + np.eye(len(up)) > radii + radii[:, None] - 1e-8).all()
