from functools import cache
from itertools import combinations
from random import Random

import pytest

from engine.formats.pairing import lookahead as swiss_lookahead
from engine.formats.pairing.matching import Contender, EvenField
from engine.formats.pairing.round import pair_round
from tests.engine.formats.swiss_fields import after_round, field_after, newcomers


def every_round(names):
    """All the ways to pair an even number of names. None stands for the bye."""
    if not names:
        yield []
        return
    first, *others = names
    for partner in others:
        for rest in every_round([name for name in others if name != partner]):
            yield [(first, partner), *rest]


class Judge:
    """The five priorities, worked out the slow way."""

    def __init__(self, field, rounds_left):
        self.field = field
        self.by_name = {contender.entry: contender for contender in field}
        self.rounds = list(every_round([*self.by_name, *[None] * (len(field) % 2)]))
        self.used = {frozenset((c.entry, other)) for c in field for other in c.met}
        self.used |= {frozenset((c.entry, None)) for c in field if c.had_bye}
        self.rounds_left = rounds_left
        self.can_go_on = cache(self._can_go_on)

    def _can_go_on(self, clean, rounds):
        return rounds == 0 or any(
            self.can_go_on(frozenset(other for other in clean if not other & one), rounds - 1)
            for one in clean
        )

    @staticmethod
    def as_set(pairs):
        return frozenset(frozenset(pair) for pair in pairs)

    def scores(self, rounds):
        clean = [pairs for pairs in map(self.as_set, self.rounds) if not pairs & self.used]
        for pairs in rounds:
            these = self.as_set(pairs)
            repeats = len(these & self.used)
            after = frozenset(other for other in clean if not other & these)
            dead_end = bool(repeats) or not self.can_go_on(after, self.rounds_left - 1)
            yield (repeats, dead_end, *self.lesser_faults(pairs))

    def lesser_faults(self, pairs):
        bye = next((a for a, b in pairs if b is None), None)
        playing = [contender for contender in self.field if contender.entry != bye]

        def half(contender):
            group = [other for other in playing if other.points == contender.points]
            above, below = group.index(contender), group[::-1].index(contender)
            return "top" if above < below else "bottom" if below < above else contender.entry

        tables = [(self.by_name[a], self.by_name[b]) for a, b in pairs if b is not None]
        return (
            list(self.by_name)[::-1].index(bye) if bye else 0,
            sum((a.points - b.points) ** 2 for a, b in tables),
            sum(a.points == b.points and half(a) == half(b) for a, b in tables),
            sum(a.club is not None and a.club == b.club for a, b in tables),
            sum(a.breaks * b.breaks > 0 for a, b in tables),
        )


def check_against_brute_force(count, seed):
    lot = Random(seed)
    rounds = lot.randint(count // 2, count - 1 + count % 2)
    field = newcomers(count, lot, clubs=lot.choice([0, 2, 3]))
    for rounds_left in range(rounds, 0, -1):
        if len(field) > 3 and lot.random() < 0.1:
            field.remove(lot.choice(field))
        pairings = pair_round(field, rounds_left)
        judge = Judge(field, rounds_left)
        assert next(judge.scores([pairings])) == min(judge.scores(judge.rounds)), (count, seed, rounds_left)
        field = after_round(field, pairings, lot, draws=0.2)


@pytest.mark.parametrize("count", range(2, 9))
def test_pairings_equal_a_brute_force_search(count):
    for seed in range(20):
        check_against_brute_force(count, seed)


@pytest.mark.slow
@pytest.mark.parametrize("count", [9, 10])
def test_larger_pairings_equal_a_brute_force_search(count):
    for seed in range(6):
        check_against_brute_force(count, seed)


def test_the_full_search_alone_finds_the_same_pairings(monkeypatch):
    monkeypatch.setattr(swiss_lookahead, "RANDOM_TRIES", 0)
    for seed in range(10):
        check_against_brute_force(6 + seed % 3, seed)


def test_the_first_round_is_top_half_against_bottom_half_with_the_break_alternating():
    assert pair_round(newcomers(7, Random(0))) == [("0", "3"), ("4", "1"), ("2", "5"), ("6", None)]


def test_a_large_first_round_keeps_the_same_pattern():
    pairings = pair_round(newcomers(200, Random(0)))
    assert {abs(int(a) - int(b)) for a, b in pairings} == {100}


def test_whoever_has_broken_less_often_breaks():
    assert pair_round([Contender("a", breaks=1), Contender("b", breaks=-1)]) == [("b", "a")]


@pytest.mark.parametrize("count", [6, 11, 14, 19])
def test_a_swiss_of_every_possible_round_meets_no_dead_end(count):
    lot = Random(count)
    field = newcomers(count, lot)
    for rounds_left in range(count - 1 + count % 2, 0, -1):
        field = after_round(field, pair_round(field, rounds_left), lot)
    assert all(len(c.met) == count - 1 and c.had_bye == bool(count % 2) for c in field)


def faults(field, pairs):
    return sum(
        field.mismatch(field.likenesses[a], field.likenesses[b]) + field.rematch * field.have_met(a, b)
        for a, b in pairs
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_band_is_as_good_as_the_complete_graph(seed):
    lot = Random(seed)
    ranked = field_after(seed + 1, 2 * lot.randint(40, 120), lot, clubs=lot.choice([0, 2, 5, 30]))
    field = EvenField(ranked)
    assert faults(field, field.best()) == faults(field, field.match(field.every_pair()))


def test_the_band_widens_when_a_whole_neighbourhood_has_met():
    crowd = {str(n) for n in [*range(12), *range(50, 62)]}
    field = EvenField(
        [Contender(str(n), met=frozenset(crowd if str(n) in crowd else ())) for n in range(100)]
    )
    assert faults(field, field.match(field.band(4))) > 0
    assert faults(field, field.best()) == 0


def test_the_proof_never_accepts_a_worse_pairing():
    lot = Random(1)
    field = EvenField(field_after(3, 90, lot, clubs=3))
    best = field.best()
    for (a, b), (c, d) in lot.sample(list(combinations(best, 2)), 40):
        swapped = [
            *(p for p in best if p not in ((a, b), (c, d))),
            (a, d) if a < d else (d, a),
            (min(b, c), max(b, c)),
        ]
        if faults(field, swapped) > faults(field, best):
            assert not field.is_best(swapped, plenty=2)
