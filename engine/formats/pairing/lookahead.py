"""Whether the rounds still to come can all be paired without a rematch or a second bye.

The bye counts as one more entry, which has met everyone who has had it. The question is then whether the
pairs that have not met hold so many disjoint perfect matchings, which is NP-hard. A way through is nearly
always found at random. The full search is for the last few rounds, where few pairs are left.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from engine.formats.pairing.matching import Pair, cheapest_pairs

RANDOM_TRIES = 30
SEARCH_STEPS = 100_000


def always_possible(size: int, most_met: int, rounds: int) -> bool:
    """By Dirac's theorem, a round exists while everyone has half the field left to meet."""
    return size - 1 - most_met - (rounds - 1) >= size // 2


def way_through(
    size: int, unmet: frozenset[Pair], rounds: int, first: Pair | None = None
) -> list[Pair] | None:
    """The first of `rounds` rounds that repeat no pair, holding the pair `first`. None if none was found."""
    choices = Counter(i for pair in unmet for i in pair)
    if any(choices[i] < rounds for i in range(size)):
        return None
    opening = unmet if first is None else frozenset(p for p in unmet if p == first or not {*p} & {*first})
    lot = Random(0)
    for _try in range(RANDOM_TRIES):
        pairs = _any_round(size, opening, lot)
        if pairs is None:
            return None
        if _random_rounds(size, unmet.difference(pairs), rounds - 1, lot):
            return pairs
    return _Search(size).first_round(opening, unmet, rounds)


def _any_round(size: int, unmet: frozenset[Pair], lot: Random) -> list[Pair] | None:
    pairs = cheapest_pairs(size, ((a, b, lot.getrandbits(4)) for a, b in sorted(unmet)))
    return pairs if 2 * len(pairs) == size else None


def _random_rounds(size: int, unmet: frozenset[Pair], rounds: int, lot: Random) -> bool:
    for _round in range(rounds):
        pairs = _any_round(size, unmet, lot)
        if pairs is None:
            return False
        unmet = unmet.difference(pairs)
    return True


class _Search:
    """Tries every round in turn, and gives up after `SEARCH_STEPS` so that a draw always comes."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.steps = SEARCH_STEPS
        self.dead_ends: set[frozenset[Pair]] = set()

    def first_round(self, opening: frozenset[Pair], unmet: frozenset[Pair], rounds: int) -> list[Pair] | None:
        self.steps -= self.size
        if _any_round(self.size, opening, Random(0)) is None:
            return None
        partners: list[set[int]] = [set() for _i in range(self.size)]
        for a, b in opening:
            partners[a].add(b)
            partners[b].add(a)
        for pairs in self._rounds(partners, frozenset(range(self.size))):
            rest = unmet.difference(pairs)
            if rest in self.dead_ends:
                continue
            if rounds == 1 or self.first_round(rest, rest, rounds - 1):
                return pairs
            self.dead_ends.add(rest)
        return None

    def _rounds(self, partners: list[set[int]], free: frozenset[int]) -> Iterator[list[Pair]]:
        if not free:
            yield []
            return
        a = min(free, key=lambda i: len(partners[i] & free))
        for b in sorted(partners[a] & free):
            self.steps -= 1
            if self.steps < 0:
                return
            for rest in self._rounds(partners, free - {a, b}):
                yield [(min(a, b), max(a, b)), *rest]
