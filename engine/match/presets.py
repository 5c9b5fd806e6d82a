"""The ways of playing that an organizer chooses from."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from engine.rules import RULE_SETS
from engine.words import N_


class Preset(Struct, frozen=True):
    """A familiar way to play. `title` is in English: pass it through `_` to show it."""

    title: str
    rules: str
    match: dict[str, Any] = {}
    options: dict[str, Any] = {}


_FAMILIAR = {
    "octa": Preset(N_("Octa Carrom"), "octa"),
    "icf": Preset(N_("ICF championship"), "icf"),
    "icf_final": Preset(N_("ICF final, with no board limit"), "icf", {"boards": None}),
    "icf_one_game": Preset(N_("One ICF game"), "icf", {"games": 1}),
    "timed_club": Preset(N_("Timed club game"), "icf", {"games": 1, "minutes": 45}),
    "29_points": Preset(
        N_("29 points"), "icf", {"games": 1, "target": 29, "queen_points": 5, "queen_cutoff": 24}
    ),
    "three_boards": Preset(
        N_("Best of three boards"), "icf", {"games": 1, "decided_by": "boards", "boards": 3}
    ),
    "classic_board": Preset(N_("Classic, one board"), "classic", {"boards": 1}),
    "classic_13": Preset(N_("Classic to 13"), "classic", {"target": 13}),
    "classic_25": Preset(N_("Classic to 25"), "classic", {"target": 25}),
    "freestyle": Preset(N_("Freestyle"), "freestyle"),
    "online": Preset(N_("Online"), "online"),
}

PRESETS: Mapping[str, Preset] = _FAMILIAR | {
    name: Preset(rules.title, name)
    for name, rules in RULE_SETS.items()
    if all(preset.rules != name for preset in _FAMILIAR.values())
}
"""Every rule set has one: with none listed above, it is offered at its defaults."""
