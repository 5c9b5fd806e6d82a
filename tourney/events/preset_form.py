"""The short form that starts a competition from a preset."""

from typing import Any, get_args

from engine.formats import FORMATS
from engine.match import PRESETS, Preset, Terms, length_in_words
from engine.refusals import Impossible
from engine.rules import RULE_SETS, RuleSet
from engine.words import _
from tourney.events.colours import USUAL_COLOURS, ColourKey, colour
from tourney.events.schemas import NewCompetition
from tourney.events.stage_form import answers, text
from tourney.money import parse_money
from tourney.web.forms import Typed, read_form

USUAL_FEE = 40

# The two that change a match most. The rest wait in the stage's settings.
_ASKED_AT_ONCE = ("minutes", "queen_needed")


def colour_names() -> dict[str, str]:
    return {key: colour(key).name for key in get_args(ColourKey)}


def chooses_colours(rules: RuleSet) -> bool:
    """With two sides, the break decides the colours."""
    return max(rules.sides) > 2


def questions() -> dict[str, object]:
    """The first preset of each rule set is shown, and its variations are folded away."""
    leading = {preset.rules: key for key, preset in reversed(list(PRESETS.items()))}
    shown = {key: preset for key, preset in PRESETS.items() if key in leading.values()}
    return {
        "presets": [(key, _(one.title), _(RULE_SETS[one.rules].summary)) for key, one in shown.items()],
        "variations": [(key, _(one.title), _length(one)) for key, one in PRESETS.items() if key not in shown],
        "rule_sets": [_questions(rules) for rules in RULE_SETS.values() if rules.name in leading],
        "colour_names": colour_names(),
        "usual_fee": USUAL_FEE,
    }


def _length(preset: Preset) -> str:
    return length_in_words(Terms(rules=preset.rules, options=preset.options, match=preset.match))


def _formats(rules: RuleSet) -> dict[str, str]:
    """Those that fill the table come first."""
    fitting = (format for format in FORMATS.values() if format.sides in rules.sides)
    return {format.name: _(format.label) for format in sorted(fitting, key=lambda format: -format.sides)}


def _questions(rules: RuleSet) -> dict[str, object]:
    return {
        "name": rules.name,
        "presets": [key for key, preset in PRESETS.items() if preset.rules == rules.name],
        "team_size": rules.seats_per_side,
        "formats": _formats(rules),
        "options": [option for option in rules.describe_options() if option.key in _ASKED_AT_ONCE],
        "colours": USUAL_COLOURS if chooses_colours(rules) else [],
    }


def chosen_preset(typed: Typed) -> Preset:
    preset = PRESETS.get(text(typed, "preset") or next(iter(PRESETS)))
    if preset is None:
        raise Impossible(_("Choose what will be played."), "preset")
    return preset


def read_competition(typed: Typed, currency: str) -> NewCompetition:
    """Each rule set has its own group of fields, named after it."""
    preset = chosen_preset(typed)
    prefix = f"{preset.rules}."
    own = {name.removeprefix(prefix): values for name, values in typed.items() if name.startswith(prefix)}
    stage: dict[str, Any] = {
        "format": text(own, "format") or next(iter(_formats(RULE_SETS[preset.rules]))),
        "options": preset.options | answers(typed, preset.rules, _ASKED_AT_ONCE),
        "match": preset.match,
    }
    fee = text(typed, "fee") if "fee" in typed else str(USUAL_FEE)
    settled = {
        "name": text(typed, "competition") or _(preset.title),
        "rules": preset.rules,
        "fee": parse_money(fee or "0", currency, "fee"),
        "stages": [stage],
    }
    return read_form(own, NewCompetition, settled)
