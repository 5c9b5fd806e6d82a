"""The ways to run heats for a field, side by side."""

from itertools import groupby
from math import ceil

from msgspec import Struct, structs

from engine.formats.heats import TABLE, Heats
from engine.formats.stage import Entrant, Stage


class Plan(Struct, frozen=True):
    format: Heats
    rounds: tuple[tuple[int, ...], ...]
    """The number of teams at each table of each round."""
    matches: int
    sittings: int
    """How many match lengths it takes on the tables available, one round after another."""
    recommended: bool = False


def heat_plans(teams: int, tables: int) -> list[Plan]:
    """Every different plan. The shortest with four in the final and no table of two is recommended."""
    stage = Stage(tuple(Entrant(str(number)) for number in range(teams)))
    choices = [Heats(advance=advance, byes=byes) for byes in (False, True) for advance in (1, 2)]
    plans: dict[object, Plan] = {}
    for heats in (*choices, Heats(wildcard=True)):
        by_round = groupby(heats.draw(stage), key=lambda fixture: fixture.round)
        rounds = tuple(tuple(len(fixture.slots) for fixture in fixtures) for _, fixtures in by_round)
        sittings = sum(ceil(len(sizes) / max(tables, 1)) for sizes in rounds)
        plans.setdefault(rounds, Plan(heats, rounds, sum(map(len, rounds)), sittings))

    def drawbacks(plan: Plan) -> tuple[bool, int, int]:
        thin = plan.rounds[-1] != (TABLE,) or any(2 in sizes for sizes in plan.rounds)
        return thin, plan.sittings, plan.matches

    best = min(plans.values(), key=drawbacks)
    return [structs.replace(plan, recommended=plan is best) for plan in plans.values()]
