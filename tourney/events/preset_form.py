"""The short form that starts a competition from a preset."""

from collections.abc import Iterable

from engine.formats import FORMATS, Format, make_format
from engine.match import PRESETS, Preset, Terms, length_in_words
from engine.options import Option
from engine.refusals import Impossible
from engine.rules import RULE_SETS, RuleSet
from engine.words import _
from tourney.events.colours import USUAL_COLOURS, chooses_colours, colour_names
from tourney.events.schemas import NewCompetition
from tourney.events.stage_form import answers, text
from tourney.events.stage_setup import StageSetup
from tourney.events.stages import final_after
from tourney.text.money import Currency, parse_money
from tourney.web.forms import Typed, read_form

USUAL_FEE = 40

# The options that change a day most. The rest wait in the stage's settings.
_ASKED_AT_ONCE = ("minutes", "queen_needed", "rounds", "groups")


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


def _formats(rules: RuleSet) -> list[Format]:
    """Those that fill the table come first."""
    fitting = (format() for format in FORMATS.values() if format.can_be_first and format.sides in rules.sides)
    return sorted(fitting, key=lambda format: -format.sides)


def _at_once(options: Iterable[Option]) -> list[Option]:
    return [option for option in options if option.key in _ASKED_AT_ONCE]


def _questions(rules: RuleSet) -> dict[str, object]:
    formats = _formats(rules)
    return {
        "name": rules.name,
        "presets": {key: _(preset.title) for key, preset in PRESETS.items() if preset.rules == rules.name},
        "team_size": rules.seats_per_side,
        "format_labels": {format.name: _(format.label) for format in formats},
        "leagues": [(format, _at_once(format.describe())) for format in formats if not format.bracket],
        "options": _at_once(rules.describe_options()),
        "has_ties": max(rules.sides) == 2,
        "colours": USUAL_COLOURS if chooses_colours(rules) else [],
    }


def _preset(typed: Typed, field: str) -> Preset:
    preset = PRESETS.get(text(typed, field) or next(iter(PRESETS)))
    if preset is None:
        raise Impossible(_("Choose what will be played."), field)
    return preset


def _format_name(typed: Typed, rules: str) -> str:
    return text(typed, f"{rules}.format") or _formats(RULE_SETS[rules])[0].name


def prefixes(typed: Typed) -> list[str]:
    """Each rule set has its own group of fields, named after it, and within that so has each format."""
    rules = _preset(typed, "preset").rules
    return [rules, f"{rules}.{_format_name(typed, rules)}"]


def read_competition(typed: Typed, currency: Currency) -> NewCompetition:
    preset = _preset(typed, "preset")
    prefix = f"{preset.rules}."
    own = {name.removeprefix(prefix): values for name, values in typed.items() if name.startswith(prefix)}
    fee = text(typed, "fee") if "fee" in typed else str(USUAL_FEE)
    settled = {
        "name": text(typed, "competition") or _(preset.title),
        "rules": preset.rules,
        "fee": parse_money(fee or "0", currency, "fee"),
        "stages": _stages(typed, preset),
    }
    return read_form(own, NewCompetition, settled)


def _stages(typed: Typed, preset: Preset) -> list[StageSetup]:
    """The one stage, or a league and its final."""
    of_rules, of_format = prefixes(typed)
    format, options = _format_name(typed, preset.rules), answers(typed, of_rules, _ASKED_AT_ONCE)

    def stage(format: str, preset: Preset) -> StageSetup:
        setup: StageSetup = {"format": format, "options": preset.options | options, "match": preset.match}
        return setup | ({"tie": {}} if text(typed, f"{of_rules}.has_ties") == "true" else {})

    first = stage(format, preset) | answers(typed, of_format, _ASKED_AT_ONCE)
    if not text(typed, f"{of_format}.final"):
        return [first]
    is_from_table = text(typed, f"{of_format}.from_table") == "true"
    then = "finals" if is_from_table else final_after(make_format(format))
    final = stage(then, _preset(typed, f"{of_format}.final"))
    return [first | answers(typed, of_format, ["qualify"]), final]
