"""Rule books and the rules in force, made from the engine's own lists so that they cannot drift."""

from typing import Self

from msgspec import Struct

from engine.match import Terms, conditions_of, length_in_words, match_options
from engine.rules import RULE_SETS, Rule, RuleSet
from engine.words import _
from tourney.events.stages import format_of, stage_terms
from tourney.events.tables import Competition, Stage
from tourney.storage.transaction import not_found


class RuleView(Struct):
    id: str
    topic: str
    text: str
    source: str
    house: bool

    @classmethod
    def of(cls, rule: Rule) -> Self:
        return cls(rule.id, _(rule.topic), _(rule.text), rule.source, rule.house)


class FaultView(Struct):
    key: str
    """What a stroke or a foul gives as its `fault`."""
    label: str
    source: str
    """Its clause, where the published rules number one."""


class RuleSettingView(Struct):
    key: str
    label: str
    value: str
    help: str
    changed: bool = False
    """Whether it differs from what these rules usually have."""


class RuleBookView(Struct):
    name: str
    title: str
    summary: str
    settings: list[RuleSettingView]
    """The options at their defaults."""
    rules: list[RuleView]
    faults: list[FaultView]

    @classmethod
    def of(cls, rules: RuleSet) -> Self:
        return cls(
            rules.name,
            _(rules.title),
            _(rules.summary),
            settings_of(Terms(rules=rules.name)),
            [RuleView.of(rule) for rule in rules.rules],
            [FaultView(fault.key, _(fault.label), rules.book.source(fault.clause)) for fault in rules.faults],
        )

    @property
    def topics(self) -> dict[str, list[RuleView]]:
        topics: dict[str, list[RuleView]] = {}
        for rule in self.rules:
            topics.setdefault(rule.topic, []).append(rule)
        return topics


class StageRulesView(Struct):
    stage: int
    format: str
    format_summary: str
    rules: str
    title: str
    length: str
    settings: list[RuleSettingView]


class RulesInForceView(Struct):
    stages: list[StageRulesView]
    books: list[RuleBookView]


def named(name: str) -> RuleSet:
    if name not in RULE_SETS:
        raise not_found()
    return RULE_SETS[name]


def settings_of(terms: Terms) -> list[RuleSettingView]:
    """A match's length and its rule set's options, as they are printed."""
    conditions = conditions_of(terms)
    own = [option for option in conditions.rules.describe_options() if not option.in_match]
    return [
        RuleSettingView(option.key, option.label, option.shown, option.help, option.value != option.default)
        for option in (*match_options(terms.rules, terms.match), *own)
        if option.key not in conditions.length.moot
    ]


def in_force(competition: Competition) -> RulesInForceView:
    names = dict.fromkeys(stage.rules for stage in competition.stages)
    return RulesInForceView(
        [_stage(stage) for stage in competition.stages], [RuleBookView.of(RULE_SETS[name]) for name in names]
    )


def _stage(stage: Stage) -> StageRulesView:
    format = format_of(stage)
    terms = stage_terms(stage)
    chosen = [
        RuleSettingView(option.key, option.label, option.shown, option.help)
        for option in format.describe()
        if option.value not in (None, False, ())
    ]
    return StageRulesView(
        stage.number,
        _(format.label),
        _(format.summary),
        stage.rules,
        _(RULE_SETS[stage.rules].title),
        length_in_words(terms),
        settings_of(terms) + chosen,
    )
