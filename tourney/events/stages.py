"""A stage as planned: its format, rules and match length."""

from typing import Any

import msgspec

from engine.rules import rule_set
from tourney.events.schemas import StagePlan
from tourney.events.tables import Competition, Stage
from tourney.shapes import Id
from tourney.web.complaints import complaint


class _Plan(msgspec.Struct):
    """The keys of a plan that are not its format's options."""

    format: Id
    rules: Id | None = None
    options: dict[str, Any] = {}
    match: dict[str, Any] = {}
    tie: dict[str, Any] | None = None


def plan_stage(competition: Competition, number: int, given: StagePlan) -> Stage:
    try:
        plan = msgspec.convert(given, _Plan)
    except msgspec.ValidationError as error:
        raise complaint(str(error)) from error
    return Stage(
        event_id=competition.event_id,
        competition_id=competition.id,
        number=number,
        format=plan.format,
        format_options={key: value for key, value in given.items() if key not in _Plan.__struct_fields__},
        rules=rule_set(plan.rules or competition.rules, plan.options).name,
        options=plan.options,
        match=plan.match,
        tie=plan.tie,
    )
