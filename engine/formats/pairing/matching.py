"""The best way to pair an even field, by maximum-weight matching.

A pair's cost is a row of numbers in order of priority, packed into one integer so that no amount of a
lesser fault outweighs a greater one. Matching on the complete graph is cubic, so a large field is matched
on a band of likely pairs, which widens until `is_best` proves that no other pair would have helped.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, groupby, pairwise, product
from math import gcd, isqrt

import rustworkx
from msgspec import Struct

Pair = tuple[int, int]
"""Two positions in the field, the higher-ranked first."""

FIRST_WIDTH = 4
SMALL_FIELD = 64


class Contender(Struct, frozen=True):
    """What the pairing knows of an entry."""

    entry: str
    points: float = 0
    met: frozenset[str] = frozenset()
    had_bye: bool = False
    club: str | None = None
    """Or whatever else it shares with those it should not meet, such as its nation."""
    breaks: int = 0
    """Matches in which it broke first, less those in which it did not."""
    had_walkover: bool = False


class Likeness(Struct, frozen=True):
    """Entries of one likeness are interchangeable, but for whom they have met."""

    points: int
    half: int
    """1 in the top half of its points group and -1 in the bottom. The middle entry, 0, suits either."""
    lean: int
    """1 if it has broken first too often, -1 if too seldom."""
    club: str | None


def cheapest_pairs(size: int, costs: Iterable[tuple[int, int, int]]) -> list[Pair]:
    """As many pairs as the edges allow, at the least cost."""
    edges = list(costs)
    top = max((cost for _a, _b, cost in edges), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(a, b, top - cost) for a, b, cost in edges])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


class EvenField:
    """An even number of entries, best first, and the cost of pairing any two."""

    def __init__(self, ranked: Sequence[Contender]) -> None:
        self.ranked = ranked
        self.size = len(ranked)
        points = [round(contender.points * 100) for contender in ranked]
        step = gcd(*points) or 1
        self.groups = [list(group) for _points, group in groupby(range(self.size), points.__getitem__)]
        self.likenesses = [
            Likeness(
                points[i] // step,
                _sign(group[0] + group[-1] - 2 * i),
                _sign(ranked[i].breaks),
                ranked[i].club,
            )
            for group in self.groups
            for i in group
        ]
        self.base = self.size // 2 + 1
        spread = (max(points, default=0) - min(points, default=0)) // step
        self.rematch = (spread**2 + 1) * self.base**4
        self.fault = 4 * self.size**3
        # Each group is lined up so that an entry's ideal opponent is half the group further along.
        self.lines = [self._line_up(group) for group in self.groups]
        self.spot = {i: spot for line in self.lines for spot, i in enumerate(line)}
        self.reach = {i: len(line) // 2 for line in self.lines for i in line}

    def _line_up(self, group: list[int]) -> list[int]:
        top, bottom = group[: len(group) // 2], group[len(group) // 2 :]
        top.sort(key=lambda i: self.likenesses[i].lean)
        bottom.sort(key=lambda i: -self.likenesses[i].lean)
        return top + bottom

    def have_met(self, a: int, b: int) -> bool:
        return self.ranked[b].entry in self.ranked[a].met

    def mismatch(self, a: Likeness, b: Likeness) -> int:
        """Priorities 4 and 5: the points gap, then halves, clubs and the first break."""
        gap = a.points - b.points
        same_half = gap == 0 and a.half == b.half != 0
        same_club = a.club is not None and a.club == b.club
        same_lean = a.lean == b.lean != 0
        return ((gap * gap * self.base + same_half) * self.base + same_club) * self.base + same_lean

    def cost(self, a: int, b: int) -> int:
        """The priorities, and below them all the distance from the ideal opponent."""
        one, other = self.likenesses[a], self.likenesses[b]
        if one.points == other.points:
            distance = abs(self.spot[a] - self.spot[b]) - self.reach[a]
        else:
            distance = 2 * (b - a)
        faults = self.mismatch(one, other) + self.rematch * self.have_met(a, b)
        return faults * self.fault + distance * distance

    def match(self, pairs: Iterable[Pair]) -> list[Pair]:
        return cheapest_pairs(self.size, ((a, b, self.cost(a, b)) for a, b in pairs))

    def every_pair(self) -> Iterator[Pair]:
        return combinations(range(self.size), 2)

    def best(self) -> list[Pair]:
        """A pairing that no other betters on any priority."""
        width = FIRST_WIDTH
        while self.size > max(SMALL_FIELD, 4 * width):
            band = sorted(self.band(width))
            pairs = self._match_in_blocks(band) if width == FIRST_WIDTH else self.match(band)
            if self.is_best(pairs, plenty=width // 2):
                return pairs
            width *= 2
        return self.match(self.every_pair())

    def best_first(self) -> Iterator[list[Pair]]:
        """Every pairing without a rematch, cheapest first (Murty, Operations Research 16, 1968)."""
        queue: list[tuple[int, list[Pair], list[Pair]]] = []

        def offer(allowed: list[Pair]) -> None:
            pairs = self.match(allowed)
            if 2 * len(pairs) == self.size:
                heappush(queue, (sum(self.cost(a, b) for a, b in pairs), pairs, allowed))

        offer([pair for pair in self.every_pair() if not self.have_met(*pair)])
        while queue:
            _cost, pairs, allowed = heappop(queue)
            yield pairs
            for pair in pairs:
                offer([other for other in allowed if other != pair])
                allowed = [other for other in allowed if other == pair or not {*other} & {*pair}]

    def _match_in_blocks(self, band: Sequence[Pair]) -> list[Pair]:
        """A first guess: nobody crosses to the next points group where the number above is even."""
        cuts = [0]
        for first, *_others in self.groups:
            if first % 2 == 0 and cuts[-1] + SMALL_FIELD <= first <= self.size - SMALL_FIELD:
                cuts.append(first)
        pairs = []
        for start, end in pairwise([*cuts, self.size]):
            costs = ((a - start, b - start, self.cost(a, b)) for a, b in band if start <= a and b < end)
            pairs += [(a + start, b + start) for a, b in cheapest_pairs(end - start, costs)]
        return pairs

    def band(self, width: int) -> set[Pair]:
        """The nearest ranks, those near the ideal opponent, and a way to the next group for each likeness."""
        near = range(1, width // 4 + 1)
        pairs = {(a, a + step) for a in range(self.size) for step in near if a + step < self.size}
        for line in self.lines:
            for spot, a in enumerate(line):
                ideal = spot + len(line) // 2
                around = line[max(spot + 1, ideal - width // 2) : ideal + width // 2 + 1]
                pairs.update((min(a, b), max(a, b)) for b in around)
        for upper, lower in pairwise(self.groups):
            pairs.update(product(self._first_of_each(upper[::-1], width), self._first_of_each(lower, width)))
        return pairs

    def _first_of_each(self, group: list[int], width: int) -> list[int]:
        by_likeness = defaultdict(list)
        for i in group:
            by_likeness[self.likenesses[i].half, self.likenesses[i].lean].append(i)
        return [i for alike in by_likeness.values() for i in alike[: width // 2]]

    def is_best(self, pairs: Sequence[Pair], plenty: int) -> bool:
        """Whether a lower bound over all pairs, in the band or not, equals the cost of `pairs`.

        Where more than `plenty` pairs are of one sort (two likenesses), forget whom they have met. That
        can only make pairings cheaper, and makes those pairs interchangeable. A better pairing differs from
        ours by a cycle of swaps, and a cycle that passes twice the same way through interchangeable pairs
        splits into two, of which one is still a gain. So two pairs of each sort are enough to find a gain
        if there is one, and what is left is small enough to match on the complete graph.
        """
        # A club that clashes nowhere is forgotten too, or nearly every pair would be of a sort of its own.
        clashing = {
            self.likenesses[a].club for a, b in pairs if self.likenesses[a].club == self.likenesses[b].club
        }
        blurred = [
            k if k.club in clashing else Likeness(k.points, k.half, k.lean, None) for k in self.likenesses
        ]
        sorts = defaultdict(list)
        for a, b in pairs:
            sorts[blurred[a], blurred[b], self.have_met(a, b)].append((a, b))
        kept: list[int] = []
        exact: set[int] = set()
        for (_one, _other, met), alike in sorts.items():
            entries = [i for pair in alike for i in pair]
            if met or len(alike) <= plenty:
                exact.update(entries)
                kept += entries
            else:
                kept += entries[:4]
        likenesses = [self.likenesses[i] if i in exact else blurred[i] for i in kept]

        def bound(x: int, y: int) -> int:
            met = kept[x] in exact and kept[y] in exact and self.have_met(kept[x], kept[y])
            return self.mismatch(likenesses[x], likenesses[y]) + self.rematch * met

        ours = sum(bound(x, x + 1) for x in range(0, len(kept), 2))
        # A gap that alone costs more than our whole pairing cannot be part of a better one.
        widest = isqrt(ours // self.base**3)
        points = [likeness.points for likeness in likenesses]
        near = ((x, y) for x, y in combinations(range(len(kept)), 2) if abs(points[x] - points[y]) <= widest)
        least = cheapest_pairs(len(kept), ((x, y, bound(x, y)) for x, y in near))
        return ours == sum(bound(x, y) for x, y in least)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
