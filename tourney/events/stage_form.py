"""The form for a stage, generated from the engine's own lists of options.

It holds the fields of every format and rule set at once, each group under its own prefix.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from engine.formats import FORMATS, Tie, make_format
from engine.match import PRESETS, match_options
from engine.options import Option
from engine.refusals import Refusal
from engine.rules import RULE_SETS, rule_set
from engine.words import _
from tourney.events.stage_setup import StageSetup
from tourney.events.stages import CheckedSetup, rubber_names, tie_of
from tourney.events.tables import Stage
from tourney.web.forms import Typed

_MOST_RUBBERS = 15
# The options that most organizers set. The rest are folded away.
_USUAL = {"advance", "third_place", "rounds", "groups", "qualify"}
_USUAL |= {"games", "target", "boards", "minutes", "queen_needed"}


def questions(setup: CheckedSetup, *, is_last: bool) -> dict[str, object]:
    """What the template needs, with the stage's own values filled in."""
    tie = tie_of(setup) or Tie()
    return {
        "formats": [_format_questions(name, setup, is_last) for name in FORMATS],
        "format_labels": {name: _(format.label) for name, format in FORMATS.items()},
        "rule_sets": [_rule_questions(name, setup) for name in RULE_SETS],
        "rule_titles": {name: _(rules.title) for name, rules in RULE_SETS.items()},
        "presets": [(_(preset.title), _fill(preset.rules, preset.match)) for preset in PRESETS.values()],
        "tie": tie,
        "rubbers": rubber_names(),
        "rubber_slots": min(len(tie.rubbers) + 3, _MOST_RUBBERS),
    }


def _format_questions(name: str, setup: CheckedSetup, is_last: bool) -> dict[str, object]:
    format = make_format(name, setup.format_options if name == setup.format else {})
    options = [one for one in format.describe() if one.key != "qualify" or one.value or not is_last]
    return {
        "name": name,
        "label": _(format.label),
        "summary": _(format.summary),
        **_usual_and_folded({f"format.{name}": options}),
    }


def _rule_questions(name: str, setup: CheckedSetup) -> dict[str, object]:
    shown = setup if name == setup.rules else msgspec.structs.replace(setup, rules=name, options={}, match={})
    return {
        "name": name,
        "title": _(RULE_SETS[name].title),
        "has_ties": max(RULE_SETS[name].sides) == 2,
        **_usual_and_folded(
            {f"match.{name}": shown.describe_match(), f"options.{name}": shown.describe_rules()}
        ),
    }


def _usual_and_folded(groups: Mapping[str, Sequence[Option]]) -> dict[str, list[tuple[str, Option]]]:
    """Each option with its prefix. Those that take a whole row come last."""
    options = [(prefix, one) for prefix, group in groups.items() for one in group]
    options.sort(key=lambda pair: pair[1].kind in ("switch", "text", "order"))
    return {
        "usual": [(prefix, one) for prefix, one in options if one.key in _USUAL],
        "folded": [(prefix, one) for prefix, one in options if one.key not in _USUAL],
    }


def _fill(rules: str, match: dict[str, Any]) -> dict[str, object]:
    """What choosing a preset puts in the form's fields."""
    return {"rules": rules} | {f"match.{rules}.{one.key}": one.value for one in match_options(rules, match)}


def text(typed: Typed, name: str) -> str:
    value = typed.get(name, [""])[-1]
    return value.strip() if isinstance(value, str) else ""


def _chosen_in_order(typed: Typed, name: str) -> list[str]:
    return [choice for slot in range(_MOST_RUBBERS) if (choice := text(typed, f"{name}.{slot}"))]


def answers(typed: Typed, prefix: str, keys: Sequence[str]) -> dict[str, object]:
    """The answers that were sent, with numbers as numbers. An empty one switches its option off."""
    return {key: _value(text(typed, f"{prefix}.{key}")) for key in keys if f"{prefix}.{key}" in typed}


def _value(answer: str) -> object:
    try:
        return (
            msgspec.convert(answer, int | float, strict=False) if answer[-1:].isdecimal() else answer or None
        )
    except msgspec.ValidationError:
        return answer


def _format_answers(typed: Typed, prefix: str, options: Sequence[Option]) -> dict[str, object]:
    orders = [one.key for one in options if one.kind == "order" and f"{prefix}.{one.key}.0" in typed]
    given = answers(typed, prefix, [option.key for option in options])
    return given | {key: _chosen_in_order(typed, f"{prefix}.{key}") for key in orders}


def read_stage(typed: Typed, before: StageSetup) -> StageSetup:
    """What the form did not send, such as a field that the draw has fixed, stays as it was `before`."""
    format = make_format(text(typed, "format") or before["format"])
    name = text(typed, "rules") or before["rules"]
    kept = before if format.name == before["format"] else {"qualify": before.get("qualify")}
    same = before if name == before["rules"] else {}
    rule_keys = [one.key for one in rule_set(name).describe_options()]
    options = same.get("options", {}) | answers(typed, f"options.{name}", rule_keys)
    match = answers(typed, f"match.{name}", [one.key for one in match_options(name)])
    setup = {
        **kept,
        **_format_answers(typed, f"format.{format.name}", format.describe()),
        "format": format.name,
        "rules": name,
        # The queen's value may have been among the rule options, and the form asks for it with the match.
        "options": {key: value for key, value in options.items() if key not in match},
        "match": same.get("match", {}) | match,
    }
    if "rules" in typed:
        setup["tie"] = _tie(typed) if text(typed, "has_ties") == "true" else None
    return setup


def _tie(typed: Typed) -> dict[str, object]:
    return {
        "rubbers": _chosen_in_order(typed, "tie.rubbers"),
        "appearances": _value(text(typed, "tie.appearances")),
        "play_out": text(typed, "tie.play_out") == "true",
    }


def prefixes(typed: Typed, stage: Stage | None = None) -> list[str]:
    """Those of the groups that were filled in. A drawn stage's form does not send its format or rules."""
    format = text(typed, "format") or (stage and stage.format)
    rules = text(typed, "rules") or (stage and stage.rules)
    return [f"format.{format}", f"match.{rules}", f"options.{rules}"]


@contextmanager
def pointing_at_fields(typed: Typed, groups: Sequence[str]) -> Iterator[None]:
    """The engine names a bare option. Find it among the form's groups, to show the error by its field."""
    try:
        yield
    except Refusal as refusal:
        if refusal.field not in typed:
            names = (f"{prefix}.{refusal.field}" for prefix in groups)
            refusal.field = next((name for name in names if name in typed), refusal.field)
        raise
