"""Every rule set, by name. To add one, write its file and list it here."""

from collections.abc import Mapping

from engine.options import look_up
from engine.rules.book import Rule
from engine.rules.classic import CLASSIC
from engine.rules.freestyle import FREESTYLE
from engine.rules.icf import ICF
from engine.rules.octa import OCTA
from engine.rules.online import ONLINE
from engine.rules.ruleset import RuleSet
from engine.words import N_

RULE_SETS: Mapping[str, RuleSet] = {
    rules.name: rules
    for rules in (
        OCTA,
        ICF,
        CLASSIC,
        FREESTYLE,
        ONLINE,
    )
}


def rule_set(name: str, options: Mapping[str, object] | None = None) -> RuleSet:
    """The rule set called `name`, with any options changed from their defaults."""
    rules = look_up(
        RULE_SETS, name, N_("There are no rules called “%(name)s”. There are %(names)s."), "rules"
    )
    return rules.with_options(options or {})


def find_rule(rule_id: str) -> Rule | None:
    """The rule that a ruling cites."""
    rules = RULE_SETS.get(rule_id.partition(".")[0])
    return rules.book.rules.get(rule_id) if rules else None
