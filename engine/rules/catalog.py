"""Every rule set, by name. To add one, write its file and list it here."""

from collections.abc import Mapping

from engine.refusals import Impossible
from engine.rules.book import Rule
from engine.rules.classic import CLASSIC
from engine.rules.freestyle import FREESTYLE
from engine.rules.icf import ICF
from engine.rules.octa import OCTA
from engine.rules.online import ONLINE
from engine.rules.ruleset import RuleSet
from engine.words import _, listed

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
    if name not in RULE_SETS:
        raise Impossible(
            _(
                "There are no rules called “%(name)s”. There are %(names)s.",
                name=name[:40],
                names=listed([*RULE_SETS]),
            ),
            "rules",
        )
    return RULE_SETS[name].with_options(options or {})


def find_rule(rule_id: str) -> Rule | None:
    """The rule that a ruling cites."""
    rules = RULE_SETS.get(rule_id.partition(".")[0])
    return rules.book.rules.get(rule_id) if rules else None
