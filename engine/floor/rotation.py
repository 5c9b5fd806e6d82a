"""Tables differ in speed and light, so round-based play moves people from one to another."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.floor.state import Pending


def give_tables(
    matches: Sequence[Pending], free: Sequence[str], visits: Mapping[str, Sequence[str]]
) -> dict[str, str]:
    """Give out the tables in order, then swap while that sends people to tables they know less."""
    tables = list(free)
    # An empty table takes part in the swaps as a match that does not mind where it is.
    known = [_familiarity(match, visits) for match in matches]
    known += [Counter() for _ in tables[len(matches) :]]
    swapped = True
    while swapped:
        swapped = False
        for one, mine in enumerate(known):
            for other, theirs in enumerate(known):
                here, there = tables[one], tables[other]
                if not mine[here]:
                    break
                if mine[there] + theirs[here] < mine[here] + theirs[there]:
                    tables[one], tables[other] = there, here
                    swapped = True
    return {match.id: table for match, table in zip(matches, tables, strict=False)}


def _familiarity(match: Pending, visits: Mapping[str, Sequence[str]]) -> Counter[str]:
    """Visits to each table by the match's people. The table someone has just left counts twice."""
    known: Counter[str] = Counter()
    if match.round:
        for person in match.people:
            tables = visits.get(person, ())
            known.update([*tables, *tables[-1:]])
    return known
