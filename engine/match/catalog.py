"""How each rule set's boards make a match, and the presets that an organizer chooses from."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from engine.match.length import Length
from engine.words import N_


class Scoring(Struct, frozen=True, kw_only=True):
    counts: Literal["left", "points", "men", "values"]
    """The score: men `left` in the only board; `points` over a game of boards; or, with one board to a
    game, `men` pocketed or their `values`."""
    keys: tuple[str, ...]
    """The fields of `Length` that a stage may set."""
    usual: Length = Length()
    board_minutes: float
    """Our estimate of one board at a real table. A forecast uses it until it has durations of its own."""


_ONE_BOARD = ("games", "board_minutes")
_BOARDS = ("games", "target", "boards", "minutes", "board_minutes", "decided_by", "when_level")

SCORING: Mapping[str, Scoring] = {
    "octa": Scoring(counts="left", keys=(), board_minutes=20),
    "icf": Scoring(
        counts="points",
        keys=(*_BOARDS, "change_after_board", "protest_minutes", "protest_fee"),
        usual=Length(games=3, boards=8, change_after_board=4, protest_minutes=15),
        board_minutes=6,
    ),
    "classic": Scoring(counts="points", keys=_BOARDS, board_minutes=8),
    "freestyle": Scoring(counts="values", keys=_ONE_BOARD, board_minutes=10),
    "online": Scoring(counts="men", keys=_ONE_BOARD, board_minutes=10),
}


class Preset(Struct, frozen=True):
    """A familiar way to play. `title` is in English: pass it through `_` to show it."""

    title: str
    rules: str
    match: dict[str, Any] = {}
    options: dict[str, Any] = {}


PRESETS: Mapping[str, Preset] = {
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
