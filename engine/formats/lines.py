"""The first round of a two-sided bracket: who stands on which line."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from engine.formats.fixtures import Bye, Source
from engine.formats.seeding import camp
from engine.formats.stage import Entrant

_GROUP_WINNERS = 1


class _Line(NamedTuple):
    source: Source
    tier: Hashable
    """Only lines of one tier may change places."""
    camp: Hashable | None = None


def line_order(entries: int) -> list[int]:
    """The rank, from 0, on each line of the smallest bracket that holds this many."""
    order = [0]
    while len(order) < entries:
        last = 2 * len(order) - 1
        order = [rank for better in order for rank in (better, last - better)]
    return order


def first_lines(entrants: Sequence[Entrant], clubs_apart: bool) -> list[Source]:
    """Standard seeding with byes for the top seeds, then rivals moved as far apart as their seeds allow."""
    lines = [
        _Line(entrants[rank].source, _tier(entrants[rank]), camp(entrants[rank], clubs_apart))
        if rank < len(entrants)
        else _Line(Bye(), "bye")
        for rank in line_order(len(entrants))
    ]
    if any(line.tier == _GROUP_WINNERS for line in lines):
        lines = _spread_around_winners(lines)
    if any(line.camp is not None for line in lines):
        _spread(lines, range(len(lines)))
        _part_neighbours(lines)
    return [line.source for line in lines]


def _tier(entrant: Entrant) -> Hashable:
    if entrant.origin and entrant.origin.group:
        return entrant.origin.rank
    return "lot" if entrant.seed is None else entrant.source


def _spread_around_winners(lines: list[_Line]) -> list[_Line]:
    """Move the others first, so that group winners leave their seeded lines only to part rivals."""
    pinned = [line._replace(tier=line.source) if line.tier == _GROUP_WINNERS else line for line in lines]
    _spread(pinned, range(len(pinned)))
    tiers = {line.source: line.tier for line in lines}
    return [line._replace(tier=tiers[line.source]) for line in pinned]


def _spread(lines: list[_Line], span: range) -> None:
    """Share every camp evenly between the halves of this span, then within each half."""
    members = Counter(lines[at].camp for at in span if lines[at].camp is not None)
    if len(span) < 4 or max(members.values(), default=0) < 2:
        return
    halves = _Halves(lines, span)
    for crowded in members:
        while abs(halves.lean[crowded]) > 1 and halves.even_out(crowded):
            pass
    _spread(lines, span[: len(span) // 2])
    _spread(lines, span[len(span) // 2 :])


class _Halves:
    """The two halves of a span of lines. The upper has the sign 1, and the lower -1."""

    def __init__(self, lines: list[_Line], span: range) -> None:
        self.lines = lines
        self.middle = span[len(span) // 2]
        self.lean: Counter[Hashable] = Counter()
        self.of_camp: dict[Hashable, list[int]] = defaultdict(list)
        self.of_tier: dict[tuple[Hashable, int], deque[int]] = defaultdict(deque)
        for at in span:
            self.of_tier[lines[at].tier, self.sign(at)].append(at)
            self._count(at)

    def sign(self, at: int) -> int:
        return 1 if at < self.middle else -1

    def even_out(self, crowded: Hashable) -> bool:
        """Send one of a camp across, by the shortest chain of swaps that leaves no other camp worse off."""
        heavy = 1 if self.lean[crowded] > 0 else -1
        chains: deque[tuple[Hashable, list[tuple[int, int]]]] = deque([(crowded, [])])
        camps, tiers = {crowded}, set()
        while chains:
            sender, chain = chains.popleft()
            for at in self.of_camp[sender]:
                tier = self.lines[at].tier
                if self.sign(at) != heavy or tier in tiers:
                    continue
                tiers.add(tier)
                across = self.of_tier[tier, -heavy]
                for _ in range(len(across)):
                    # Rotating starts the next search at lines that have not just been turned down.
                    across.rotate()
                    other = self.lines[across[0]].camp
                    swaps = [*chain, (at, across[0])]
                    if other is None or self.lean[other] * heavy < 0:
                        self._swap(swaps)
                        return True
                    if other not in camps:
                        camps.add(other)
                        chains.append((other, swaps))
        return False

    def _swap(self, swaps: list[tuple[int, int]]) -> None:
        for one, other in swaps:
            for at in (one, other):
                if (own := self.lines[at].camp) is not None:
                    self.lean[own] -= self.sign(at)
                    self.of_camp[own].remove(at)
            self.lines[one], self.lines[other] = self.lines[other], self.lines[one]
            self._count(one)
            self._count(other)

    def _count(self, at: int) -> None:
        if (own := self.lines[at].camp) is not None:
            self.lean[own] += self.sign(at)
            self.of_camp[own].append(at)


def _part_neighbours(lines: list[_Line]) -> None:
    """Byes and fixed seeds can still force rivals into one match. Part them by the nearest swap."""
    stuck = set()
    for at, line in enumerate(lines):
        if line.camp is None or line.camp != lines[at ^ 1].camp or (line.camp, line.tier) in stuck:
            continue
        for distance in range(2, len(lines)):
            other = at ^ distance
            if lines[other].tier == line.tier and line.camp not in (lines[other].camp, lines[other ^ 1].camp):
                lines[at], lines[other] = lines[other], line
                break
        else:
            stuck.add((line.camp, line.tier))
