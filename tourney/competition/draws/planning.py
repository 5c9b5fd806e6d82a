"""The ways to run the next stage, side by side."""

from collections.abc import Sequence
from math import ceil

from engine.formats import Entrant, plans_for
from engine.match import duration
from engine.words import _
from tourney.competition.draws.schemas import PlanView
from tourney.competition.draws.stages import is_last
from tourney.events.stages import format_of, stage_terms
from tourney.events.tables import Stage


def plans(stage: Stage, entrants: Sequence[Entrant]) -> list[PlanView]:
    """Empty for a format that has only one way."""
    tables = sum(table.in_use for table in stage.competition.event.tables)
    length = duration(stage_terms(stage)).expected
    has_seeds = any(entrant.seed for entrant in entrants)
    return [
        PlanView(
            plan.options,
            plan.summary,
            plan.rounds,
            plan.qualifiers,
            plan.matches,
            ceil(plan.sittings * length),
            plan.recommended,
            plan.current,
        )
        for plan in plans_for(
            format_of(stage), len(entrants), tables, is_last=is_last(stage), has_seeds=has_seeds
        )
    ]


def minutes_in_words(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    if hours and rest:
        return _("%(hours)s h %(minutes)s min", hours=hours, minutes=rest)
    return _("%(hours)s h", hours=hours) if hours else _("%(minutes)s min", minutes=rest)
