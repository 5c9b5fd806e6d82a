"""The ways to run a format for a field, side by side."""

from collections.abc import Mapping
from itertools import groupby
from math import ceil

from msgspec import Struct, structs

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
    recommended: bool = False


def plans_for(format: Format, entries: int, tables: int) -> list[Plan]:
    """Every different plan. The shortest with a full final and no table of two is recommended."""
    stage = Stage(tuple(Entrant(str(number)) for number in range(entries)))
    plans: dict[object, Plan] = {}
    for summary, options in format.alternatives.items():
        chosen = structs.replace(format, **options)
        by_round = groupby(chosen.draw(stage), key=lambda fixture: fixture.round)
        rounds = tuple(tuple(len(fixture.slots) for fixture in fixtures) for _round, fixtures in by_round)
        sittings = sum(ceil(len(sizes) / max(tables, 1)) for sizes in rounds)
        plans.setdefault(rounds, Plan(chosen, options, _(summary), rounds, sum(map(len, rounds)), sittings))

    def drawbacks(plan: Plan) -> tuple[bool, int, int]:
        thin = plan.rounds[-1] != (format.sides,) or any(2 in sizes for sizes in plan.rounds)
        return thin, plan.sittings, plan.matches

    best = min(plans.values(), key=drawbacks, default=None)
    return [structs.replace(plan, recommended=plan is best) for plan in plans.values()]
