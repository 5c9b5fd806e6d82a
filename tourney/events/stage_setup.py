"""A stage as it is sent and answered. Its description comes from the engine's own lists of options."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta

from engine.formats import FORMATS
from engine.match import match_options
from engine.options import Option
from engine.rules import RULE_SETS
from tourney.events.tables import Stage

MOST_STAGES = 8

_JSON_TYPES = {
    "switch": "boolean",
    "whole": "integer",
    "number": "number",
    "choice": "string",
    "order": "array",
    "text": "string",
}
_TIE = {
    "type": ["object", "null"],
    "description": "Makes each match a team tie between squads.",
    "properties": {
        "rubbers": {"type": "array", "items": {"type": "string"}, "description": "`singles` or `doubles`."},
        "appearances": {"type": "integer", "description": "The most rubbers for one player."},
        "play_out": {"type": "boolean", "description": "Play every rubber, even once the tie is decided."},
    },
}


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def _properties(options: dict[str, list[Option]]) -> dict[str, object]:
    """`options` has those of each format or rule set. Several may share a key."""
    properties: dict[str, object] = {}
    for key in dict.fromkeys(one.key for group in options.values() for one in group):
        takers = {name: one for name, group in options.items() for one in group if one.key == key}
        first = next(iter(takers.values()))
        choices = _names(choice for one in takers.values() for choice in one.choices)
        properties[key] = {
            "type": [_JSON_TYPES[first.kind], *["null"] * any(one.optional for one in takers.values())],
            "description": f"{first.label}{': ' if choices else ''}{choices}. For {_names(takers)}.",
            **({"items": {"type": "string"}} if first.kind == "order" else {}),
        }
    return properties


_SCHEMA = {
    "type": "object",
    "required": ["format"],
    "properties": {
        "format": {"type": "string", "description": f"One of {_names(FORMATS)}."},
        **_properties({name: format().describe() for name, format in FORMATS.items()}),
        "rules": {
            "type": "string",
            "description": f"One of {_names(RULE_SETS)}. The competition's, if left out.",
        },
        "options": {
            "type": "object",
            "properties": _properties({name: rules.describe_options() for name, rules in RULE_SETS.items()}),
        },
        "match": {
            "type": "object",
            "properties": _properties({name: match_options(name) for name in RULE_SETS}),
        },
        "tie": _TIE,
    },
}

StageSetup = dict[str, Any]
"""`format`, that format's options beside it, and optionally `rules`, `options`, `match` and `tie`."""
# Litestar reads a description only from a field's own annotation, so the list carries that of its items.
Stages = Annotated[
    list[StageSetup],
    Meta(min_length=1, max_length=MOST_STAGES, extra_json_schema={"extra": {"items": _SCHEMA}}),
]


def setup_of(stage: Stage) -> StageSetup:
    play = {"rules": stage.rules, "options": stage.options, "match": stage.match, "tie": stage.tie}
    return {"format": stage.format, **stage.format_options, **play}
