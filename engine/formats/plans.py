"""The ways to run a format for a field, side by side."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import ceil

from msgspec import Struct, structs

from engine.formats.fixtures import Fixture
from engine.formats.format import Format
from engine.formats.stage import Entrant, Stage
from engine.words import _


class Plan(Struct, frozen=True):
    format: Format
    options: Mapping[str, object]
    """Those that set it apart."""
    summary: str
    rounds: tuple[tuple[int, ...], ...]
    """The number of sides at each table of each round."""
    matches: int
    sittings: int
    """How many match lengths it takes on the tables available, one round after another."""
    qualifiers: int
    """How many are left where it stops for the next stage, or 0 if it ends in a final."""
    current: bool
    """Whether the format that was asked about is run this way as it is."""
    recommended: bool = False


def plans_for(
    format: Format, entries: int, tables: int, *, is_last: bool = False, has_seeds: bool = True
) -> list[Plan]:
    """Every different plan. The shortest with a full final and no table of two is recommended.

    Without seeds, nobody has earned a bye, so it is one in which everyone plays the first round.
    Of plans that take as long, the current one is, and then the one with fewer matches.
    """
    if not format.alternatives:
        return []
    stage = Stage(tuple(Entrant(str(number)) for number in range(entries)), is_last=is_last)
    plans: dict[object, Plan] = {}
    own = _shape(format.draw(stage))
    for summary, options in format.alternatives.items():
        chosen = structs.replace(format, **options)
        rounds, qualifiers = shape = _shape(chosen.draw(stage))
        sittings = sum(ceil(len(sizes) / max(tables, 1)) for sizes in rounds)
        plan = Plan(
            chosen, options, _(summary), rounds, sum(map(len, rounds)), sittings, qualifiers, shape == own
        )
        plans.setdefault(shape, plan)

    def drawbacks(plan: Plan) -> tuple[bool, bool, int, bool, int]:
        is_full = plan.qualifiers == format.qualify if plan.qualifiers else plan.rounds[-1] == (format.sides,)
        is_thin = not is_full or any(2 in sizes for sizes in plan.rounds)
        has_byes = bool(plan.rounds) and sum(plan.rounds[0]) < entries
        return has_byes and not has_seeds, is_thin, plan.sittings, not plan.current, plan.matches

    best = min(plans.values(), key=drawbacks)
    return [structs.replace(plan, recommended=plan is best) for plan in plans.values()]


def _shape(fixtures: Sequence[Fixture]) -> tuple[tuple[tuple[int, ...], ...], int]:
    """A plan's `rounds` and `qualifiers`."""
    matches = [fixture for fixture in fixtures if fixture.kind != "qualifier"]
    by_round = groupby(matches, key=lambda fixture: fixture.round)
    rounds = tuple(tuple(len(match.slots) for match in together) for _round, together in by_round)
    return rounds, len(fixtures) - len(matches)
