"""One Swiss round, by the priorities in order.

1. No rematch and no second bye, while a round without them exists.
2. No dead end.
3. The bye goes to the lowest-ranked entry that 1 and 2 allow, passing over any that has won without playing.
4. The least sum of squared points gaps.
5. Top half against bottom half, then different clubs, then a balanced first break.

A `SerialField` has its own order in place of 4 and 5.
"""

from collections.abc import Sequence
from itertools import combinations, islice

from engine.formats.pairing.lookahead import always_possible, way_through
from engine.formats.pairing.matching import Contender, EvenField, Pair, cheapest_pairs

Pairing = tuple[str, str | None]
"""The entry that breaks first, and its opponent or None for the bye."""

MOST_CANDIDATES = 1000


def pair_round(
    ranked: Sequence[Contender], rounds_left: int = 1, system: type[EvenField] = EvenField
) -> list[Pairing]:
    """Pair the entries, given best first. `rounds_left` counts this round. The top table comes first."""
    size = len(ranked) + len(ranked) % 2
    odd = size > len(ranked)
    present = {contender.entry for contender in ranked}
    most_met = max((len(c.met & present) + (odd and c.had_bye) for c in ranked), default=0)
    if odd:
        most_met = max(most_met, sum(c.had_bye for c in ranked))
    if always_possible(size, most_met, rounds_left):
        bye = next(i for i in _in_line_for_bye(ranked) if not ranked[i].had_bye) if odd else None
        field = system(_without(ranked, bye))
        pairs = field.best()
    else:
        bye, field, pairs = _pair_tight_round(ranked, size, rounds_left, system)
    tables: list[Pairing] = [
        seated(field.ranked[a], field.ranked[b], table) for table, (a, b) in enumerate(pairs)
    ]
    return tables if bye is None else [*tables, (ranked[bye].entry, None)]


def seated(higher: Contender, lower: Contender, table: int) -> tuple[str, str]:
    """Whoever has broken first less often does so now. Between equals it alternates down the tables."""
    higher_breaks = table % 2 == 0 if higher.breaks == lower.breaks else higher.breaks < lower.breaks
    return (higher.entry, lower.entry) if higher_breaks else (lower.entry, higher.entry)


def _in_line_for_bye(ranked: Sequence[Contender]) -> list[int]:
    return sorted(range(len(ranked)), key=lambda i: (ranked[i].had_walkover, -i))


def _without(ranked: Sequence[Contender], bye: int | None) -> list[Contender]:
    return [contender for i, contender in enumerate(ranked) if i != bye]


def _pair_tight_round(
    ranked: Sequence[Contender], size: int, rounds_left: int, system: type[EvenField]
) -> tuple[int | None, EvenField, list[Pair]]:
    """So many have met that a careless round could spoil this one or a later one."""
    rest = len(ranked)  # In an odd field, the position that stands for the bye.
    unmet = frozenset(
        (a, b)
        for a, b in combinations(range(size), 2)
        if not (ranked[a].had_bye if b == rest else ranked[b].entry in ranked[a].met)
    )
    if rounds_left > 1 and way_through(size, unmet, rounds_left):
        byes = [None] if size == rest else [i for i in _in_line_for_bye(ranked) if (i, rest) in unmet]
        for bye in byes:
            if known := way_through(size, unmet, rounds_left, None if bye is None else (bye, rest)):
                field = system(_without(ranked, bye))
                return bye, field, _best_with_a_future(field, bye, unmet, rounds_left, known)
    bye = None if size == rest else _least_harmful_bye(_in_line_for_bye(ranked), unmet)
    field = system(_without(ranked, bye))
    return bye, field, field.best()


def _least_harmful_bye(line: Sequence[int], unmet: frozenset[Pair]) -> int:
    """The first in line whose bye leaves the fewest rematches and second byes."""
    rest, size, turn = len(line), len(line) + 1, {entry: turn for turn, entry in enumerate(line)}
    costs = (
        (a, b, size * ((a, b) not in unmet) + (turn[a] if b == rest else 0))
        for a, b in combinations(range(size), 2)
    )
    return next(a for a, b in cheapest_pairs(size, costs) if b == rest)


def _best_with_a_future(
    field: EvenField, bye: int | None, unmet: frozenset[Pair], rounds_left: int, known: list[Pair]
) -> list[Pair]:
    """The best pairing after which the other rounds are possible, or failing that the `known` one."""
    size = field.size if bye is None else field.size + 2
    whole = [i for i in range(size) if i != bye]
    if bye is not None:
        unmet = unmet - {(bye, size - 1)}
    for pairs in islice(field.best_first(), MOST_CANDIDATES):
        if way_through(size, unmet - {(whole[a], whole[b]) for a, b in pairs}, rounds_left - 1):
            return pairs
    return sorted((whole.index(a), whole.index(b)) for a, b in known if a != bye)
