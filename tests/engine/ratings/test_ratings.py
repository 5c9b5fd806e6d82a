from math import isfinite
from random import Random

import pytest

from engine.ratings import Duel, Ladder, Period, Rating, outcome, rate
from engine.ratings.glicko import rest
from engine.refusals import Impossible


def season(lot, periods=12, players="abcdefgh"):
    return [
        Period(number, tuple(Duel(*lot.sample(players, 2), lot.choice([0, 0.5, 1])) for _ in range(6)))
        for number in sorted(lot.sample(range(100), periods))
    ]


def test_glickmans_worked_example_comes_out():
    met = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]

    after = rate(Rating(1500, 200, 0.06), met, tau=0.5)

    assert after.value == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)
    assert after.volatility < 0.06


def test_absence_widens_the_deviation_but_never_past_a_newcomers():
    rating = Rating(1700, 50)

    assert rate(rating, []).deviation == pytest.approx(51.075, abs=0.001)
    assert rest(rating, 3).deviation == pytest.approx(rest(rest(rest(rating))).deviation)
    assert rest(rating, 10**6) == Rating(1700, 350)


def test_upsets_raise_the_volatility_and_absurd_ones_stay_finite():
    assert rate(Rating(1500, 50), [(Rating(2000, 50), 1)] * 5).volatility > 0.06
    lot, rating = Random(1), Rating()
    for _ in range(300):
        met = [(Rating(lot.uniform(-1e5, 1e5), lot.uniform(0, 350)), lot.choice([0, 1]))] * lot.choice(
            [1, 500]
        )
        rating = rate(rating, met)
        assert isfinite(rating.value) and 0 < rating.deviation <= 350


def test_a_period_rates_everyone_against_the_ratings_it_began_with():
    ladder = Ladder([Period(1, (Duel("a", "b", 1), Duel("b", "c", 1))), Period(5, (Duel("c", "d", 0.5),))])

    first = rate(Rating(), [(Rating(), 0)])
    assert ladder.marks["b"][0].rating.value == 1500
    assert ladder.rating("c") == rate(rest(first, 3), [(Rating(), 0.5)])
    assert [(mark.period, mark.matches) for mark in ladder.marks["c"]] == [(1, 1), (5, 2)]
    assert ladder.rating("a", 9) == rest(ladder.marks["a"][0].rating, 8)
    assert ladder.rating("nobody") == Rating()


@pytest.mark.parametrize("seed", range(10))
def test_neither_the_order_of_matches_nor_an_earlier_ladder_changes_the_answer(seed):
    lot = Random(seed)
    periods = season(lot)
    earlier, at = Ladder(periods), lot.randrange(12)
    shuffled = [Period(one.number, tuple(lot.sample(one.duels, 6))) for one in periods]
    corrected = [*periods[:at], Period(periods[at].number, (Duel("a", "z", 0),)), *periods[at + 1 :]]

    for changed in (corrected, periods[:at], periods[at:], [*periods, Period(100, (Duel("a", "b", 1),))]):
        assert Ladder(changed, earlier).marks == Ladder(changed).marks
    assert earlier.marks == Ladder(shuffled).marks


def test_ratings_find_the_true_order_of_strength():
    lot, strength = Random(3), {name: 1200 + 200 * place for place, name in enumerate("abcde")}

    def duel():
        one, other = lot.sample(sorted(strength), 2)
        return Duel(one, other, lot.random() < 1 / (1 + 10 ** ((strength[other] - strength[one]) / 400)))

    ladder = Ladder(Period(number, tuple(duel() for _ in range(30))) for number in range(30))

    assert sorted(strength, key=lambda name: ladder.rating(name).value) == list("abcde")


@pytest.mark.parametrize(
    "periods",
    [[Period(2, ()), Period(2, ())], [Period(1, (Duel("a", "a", 1),))], [Period(1, (Duel("a", "b", 2),))]],
)
def test_impossible_periods_are_refused(periods):
    with pytest.raises(Impossible):
        Ladder(periods)


def test_a_share_of_first_place_is_a_draw():
    assert [outcome((1, 3, 1, 4), side) for side in range(4)] == ["draw", "loss", "draw", "loss"]
    assert outcome((2, 1), 1) == "win"
