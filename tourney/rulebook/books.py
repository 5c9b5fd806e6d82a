"""Rule books and the rules in force, made from the engine's own lists so that they cannot drift."""

from typing import Self

from msgspec import Struct

from engine.match import Terms, length_in_words, match_options, rules_of
from engine.rules import RULE_SETS, Rule, RuleSet
from engine.words import _
from tourney.events.stages import format_of, stage_terms
from tourney.events.tables import Competition, Stage
from tourney.transaction import not_found


class RuleView(Struct):
    id: str
    topic: str
    text: str
    source: str
    house: bool

    @classmethod
    def of(cls, rule: Rule) -> Self:
        return cls(rule.id, _(rule.topic), _(rule.text), rule.source, rule.house)


class Setting(Struct):
    key: str
    label: str
    value: str
    help: str
    changed: bool = False
    """Whether it differs from what these rules usually have."""


class BookView(Struct):
    name: str
    title: str
    summary: str
    settings: list[Setting]
    """The options at their defaults."""
    rules: list[RuleView]
    faults: list[str]

    @classmethod
    def of(cls, rules: RuleSet) -> Self:
        return cls(
            rules.name,
            _(rules.title),
            _(rules.summary),
            settings_of(Terms(rules=rules.name)),
            [RuleView.of(rule) for rule in rules.rules],
            [_(fault.label) for fault in rules.faults],
        )

    @property
    def topics(self) -> dict[str, list[RuleView]]:
        topics: dict[str, list[RuleView]] = {}
        for rule in self.rules:
            topics.setdefault(rule.topic, []).append(rule)
        return topics


class StageRules(Struct):
    stage: int
    format: str
    format_summary: str
    rules: str
    title: str
    length: str
    settings: list[Setting]


class InForce(Struct):
    stages: list[StageRules]
    books: list[BookView]


def named(name: str) -> RuleSet:
    if name not in RULE_SETS:
        raise not_found()
    return RULE_SETS[name]


def settings_of(terms: Terms) -> list[Setting]:
    """A match's length and its rule set's options, as they are printed."""
    own = [option for option in rules_of(terms).describe_options() if not option.in_match]
    return [
        Setting(option.key, option.label, option.shown, option.help, option.value != option.default)
        for option in (*match_options(terms.rules, terms.match), *own)
    ]


def in_force(competition: Competition) -> InForce:
    names = dict.fromkeys(stage.rules for stage in competition.stages)
    return InForce(
        [_stage(stage) for stage in competition.stages], [BookView.of(RULE_SETS[name]) for name in names]
    )


def _stage(stage: Stage) -> StageRules:
    format = format_of(stage)
    terms = stage_terms(stage)
    chosen = [
        Setting(option.key, option.label, option.shown, option.help)
        for option in format.describe()
        if option.value not in (None, False, ())
    ]
    return StageRules(
        stage.number,
        _(format.label),
        _(format.summary),
        stage.rules,
        _(RULE_SETS[stage.rules].title),
        length_in_words(terms),
        settings_of(terms) + chosen,
    )
