"""Pairing down the table: first meets second, and third meets fourth."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from engine.formats.pairing.lookahead import always_possible
from engine.formats.pairing.matching import Contender, EvenField, Pair, cheapest_pairs


class SerialField(EvenField):
    """The best unpaired entry takes the next that it has not met, unless that forces a rematch lower down."""

    def __init__(self, ranked: Sequence[Contender]) -> None:
        super().__init__(ranked)
        self.most_met = max((len(contender.met) for contender in ranked), default=0)

    def best(self) -> list[Pair]:
        free, pairs = list(range(self.size)), []
        rematches = self._fewest_rematches(free)
        while free:
            pair, free = next(self._top_tables(free, rematches))
            rematches -= self.have_met(*pair)
            pairs.append(pair)
        return pairs

    def best_first(self) -> Iterator[list[Pair]]:
        return self._without_rematch(list(range(self.size)))

    def _without_rematch(self, free: list[int]) -> Iterator[list[Pair]]:
        if not free:
            yield []
            return
        for pair, rest in self._top_tables(free, 0):
            for pairs in self._without_rematch(rest):
                yield [pair, *pairs]

    def _top_tables(self, free: list[int], rematches: int) -> Iterator[tuple[Pair, list[int]]]:
        """Each match for the best of `free` that keeps to so many rematches, with the entries it leaves."""
        a, *others = free
        first = self.ranked[a]

        def drawbacks(b: int) -> tuple[bool, float, bool]:
            other = self.ranked[b]
            return (
                other.entry in first.met,
                -other.points,
                first.club is not None and first.club == other.club,
            )

        for b in sorted(others, key=drawbacks):
            rest = [i for i in others if i != b]
            if self.have_met(a, b) + self._fewest_rematches(rest) <= rematches:
                yield (a, b), rest

    def _fewest_rematches(self, free: list[int]) -> int:
        if always_possible(len(free), self.most_met, 1):
            return 0
        unmet = (
            (x, y, 0) for x, y in combinations(range(len(free)), 2) if not self.have_met(free[x], free[y])
        )
        return len(free) // 2 - len(cheapest_pairs(len(free), unmet))
