"""A stage as planned: its format, rules and match length."""

from typing import Any

import msgspec

from engine.formats import Format, make_format
from engine.formats.ties import Tie
from engine.match import Terms, check_terms
from engine.refusals import Impossible
from engine.rules import rule_set
from engine.words import _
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
    stage = Stage(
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
    check_stage(stage, competition.team_size)
    return stage


def check_stage(stage: Stage, team_size: int) -> None:
    sides = format_of(stage).sides
    check_terms(
        Terms(rules=stage.rules, options=stage.options, match=stage.match, sides=sides, team_size=team_size)
    )
    if tie_of(stage) and sides != 2:
        raise Impossible(_("Team ties need a format with two sides to a match."), "tie")


def format_of(stage: Stage) -> Format:
    return make_format(stage.format, stage.format_options)


def tie_of(stage: Stage) -> Tie | None:
    try:
        return msgspec.convert(stage.tie, Tie) if stage.tie is not None else None
    except msgspec.ValidationError as error:
        raise complaint(str(error)) from error
