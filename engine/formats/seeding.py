"""The order of a field, and dealing it out over tables or groups."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from math import inf
from random import Random

from engine.formats.stage import Entrant

MaySwap = Callable[[int, int], bool]
"""Whether these two ranks may change places."""

NEAREST_TRIED = 16


def seeded(entrants: Iterable[Entrant], lot: int) -> tuple[Entrant, ...]:
    """The organizer's seeds in order, then the rest by lot. The order they are given in does not count."""
    field = sorted(entrants, key=lambda entrant: entrant.id)
    Random(lot).shuffle(field)
    return tuple(sorted(field, key=lambda entrant: (entrant.seed is None, entrant.seed or 0)))


def club_of(entrant: Entrant) -> str | None:
    return (entrant.club or "").strip().casefold() or None


def camp(entrant: Entrant, clubs_apart: bool) -> Hashable | None:
    """What an entrant shares with those it should meet late: its group in the stage before, or its club."""
    if entrant.origin and entrant.origin.group:
        return entrant.origin.group
    return club_of(entrant) if clubs_apart else None


def even_sizes(count: int, parts: int) -> list[int]:
    """Share `count` as evenly as possible, the larger parts first."""
    size, larger = divmod(count, parts)
    return [size + 1] * larger + [size] * (parts - larger)


def snake(
    entrants: Sequence[Entrant], sizes: Sequence[int], clubs_apart: bool = False
) -> list[list[Entrant]]:
    """Deal entrants to and fro over parts of these sizes, the best seeds to the smaller parts."""
    camps = [camp(entrant, clubs_apart) for entrant in entrants]
    parts = deal(camps, sizes, within_seeding(entrants, len(sizes)))
    return [[entrants[rank] for rank in part] for part in parts]


def within_seeding(entrants: Sequence[Entrant], parts: int) -> MaySwap:
    """Two may change places if both were drawn by lot, or if they are in one row of the snake."""

    def may_swap(one: int, other: int) -> bool:
        drawn_by_lot = entrants[one].seed is None and entrants[other].seed is None
        return drawn_by_lot or one // parts == other // parts

    return may_swap


def deal(camps: Sequence[Hashable | None], sizes: Sequence[int], may_swap: MaySwap) -> list[list[int]]:
    """Snake the ranks 0, 1, 2… over the parts, then swap near ranks until each camp is spread out."""
    order = sorted(range(len(sizes)), key=lambda part: sizes[part])
    parts: list[list[int]] = [[] for _ in sizes]
    part_of: list[int] = []
    for row in range(max(sizes)):
        for part in order[::-1] if row % 2 else order:
            if row < sizes[part]:
                parts[part].append(len(part_of))
                part_of.append(part)

    counts = [Counter(camps[rank] for rank in part) for part in parts]

    def crowding(rank: int, there: int) -> int:
        """How many more of its own camp a rank would sit with there than it does now."""
        own = camps[rank]
        return 0 if own is None else counts[there][own] - counts[part_of[rank]][own] + 1

    def improve(rank: int) -> bool:
        here = part_of[rank]
        if camps[rank] is None or counts[here][camps[rank]] < 2:
            return False
        roomier = [there for there in order if crowding(rank, there) < 0]
        for other in sorted((o for there in roomier for o in parts[there]), key=lambda o: abs(o - rank)):
            there = part_of[other]
            helps = camps[other] != camps[rank] and crowding(rank, there) + crowding(other, here) < 0
            if helps and may_swap(rank, other):
                for mover, old, new in ((rank, here, there), (other, there, here)):
                    parts[old].remove(mover)
                    parts[new].append(mover)
                    counts[old][camps[mover]] -= 1
                    counts[new][camps[mover]] += 1
                    part_of[mover] = new
                return True
        return False

    # Each swap lowers the number of pairs from one camp that sit together, so this ends.
    while sum(improve(rank) for rank in reversed(range(len(camps)))):
        pass
    return [sorted(part) for part in parts]


def part_clubs(
    parts: list[list[int]], camps: Sequence[Hashable | None], clubs: Sequence[Counter[str]], may_swap: MaySwap
) -> None:
    """Swap near ranks of a deal so that clubmates are unlikely to meet, and no two of one camp do.

    Here a rank is a seat whose entry is not known yet, and `clubs` counts those who could take it.
    """
    part_of = {rank: part for part in parts for rank in part}

    @cache
    def clash(one: int, other: int) -> float:
        if camps[one] is not None and camps[one] == camps[other]:
            return inf
        return sum(clubs[one][club] * clubs[other][club] for club in clubs[one].keys() & clubs[other].keys())

    def clashes(rank: int, seat: int) -> float:
        """Those that `rank` would have in the seat of that other rank."""
        return sum(clash(rank, rival) for rival in part_of[seat] if rival != seat)

    def improve(rank: int) -> bool:
        own = clashes(rank, rank)
        near = range(max(0, rank - NEAREST_TRIED), min(len(camps), rank + NEAREST_TRIED + 1))
        for other in sorted(near, key=lambda other: abs(other - rank)) if own else ():
            if part_of[other] is part_of[rank] or not may_swap(rank, other):
                continue
            if clashes(rank, other) + clashes(other, rank) < own + clashes(other, other):
                here, there = part_of[rank], part_of[other]
                here[here.index(rank)], there[there.index(other)] = other, rank
                part_of[rank], part_of[other] = there, here
                return True
        return False

    while sum(improve(rank) for rank in reversed(range(len(camps)))):
        pass
