"""“What happens if…”: a position and a stroke as a form holds them, and the ruling."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from engine.options import Option
from engine.refusals import Refusal
from engine.rules import Explanation, Position, RuleSet, Sketch, Stroke, explain, find_rule
from engine.words import _
from tourney.events.colours import Colour, colour
from tourney.rulebook.books import RuleView


class WhatIfForm(Struct, kw_only=True):
    rules: str = "octa"
    sides: int | None = None
    options: dict[str, str] = {}
    left: list[int] = []
    queen: Literal["board", "pending", "0", "1", "2", "3"] = "board"
    seat: int = 0
    owed: list[int] = []
    score: list[int] = []
    opened: list[bool] = []
    strokes: int = 0
    taken: list[list[int]] = []
    pocketed: list[int] = []
    also: list[Literal["queen", "striker", "improper"]] = []


@dataclass(frozen=True)
class Finding:
    explanation: Explanation
    cited: list[RuleView]
    after: Position | None
    """None once the board is over."""


@dataclass(frozen=True)
class Scenario:
    """The form's values, with a board in mid-play standing in for those not given yet."""

    rules: RuleSet
    given: WhatIfForm

    @property
    def sides(self) -> int:
        asked = self.given.sides
        return asked if asked and asked in self.rules.sides else max(self.rules.sides)

    @property
    def colours(self) -> list[Colour]:
        return [colour(key) for key in self.rules.colours[: self.sides]]

    @property
    def side_names(self) -> list[str]:
        if self.rules.owned:
            return [one.name for one in self.colours]
        return [_("Side %(number)d", number=side + 1) for side in range(self.sides)]

    @property
    def queen_choices(self) -> list[tuple[object, str]]:
        covered = [(side, _("Covered by %(side)s", side=name)) for side, name in enumerate(self.side_names)]
        return [("board", _("On the board")), ("pending", _("Down, waiting for her cover")), *covered]

    @property
    def shooters(self) -> list[tuple[int, str]]:
        return list(enumerate(self.side_names))

    @property
    def options(self) -> list[Option]:
        """Those that can change a ruling: as given, or at their defaults if that was refused."""
        try:
            rules = self.rules.with_options(self.given.options)
        except Refusal:
            rules = self.rules
        return [option for option in rules.describe_options() if option.on_strokes]

    @property
    def is_unusual(self) -> bool:
        """Whether any of the rarer fields is set, so that it must not be hidden."""
        given = self.given
        changed = any(option.value != option.default for option in self.options)
        return changed or any((*given.owed, *given.score, *given.opened, given.strokes))

    def counts(self, given: list[int], default: int = 0) -> list[int]:
        return [*given, *[default] * self.sides][: self.sides]

    @property
    def left(self) -> list[int]:
        return self.counts(self.given.left, self.rules.men_each - 2)

    @property
    def taken(self) -> list[list[int]]:
        return [self.counts(held) for held in [*self.given.taken, *[[1, 1]] * self.sides][: self.sides]]

    @property
    def opened(self) -> list[bool]:
        return [*self.given.opened, *[False] * self.sides][: self.sides]


def judge(scenario: Scenario) -> Finding | Refusal:
    """A refusal is an answer too: it says why that cannot happen."""
    given = scenario.given
    try:
        rules = scenario.rules.with_options(given.options)
        sketch = Sketch(
            left=tuple(given.left),
            queen=given.queen if given.queen == "board" or given.queen == "pending" else int(given.queen),
            seat=given.seat,
            seats=scenario.sides,
            owed=tuple(given.owed) or None,
            score=tuple(given.score) or None,
            opened=tuple(
                was or left < rules.men_each for was, left in zip(scenario.opened, scenario.left, strict=True)
            ),
            strokes=given.strokes,
            taken=tuple(map(tuple, given.taken)) or None,
        )
        stroke = Stroke(
            pocketed=tuple(given.pocketed),
            queen="queen" in given.also,
            striker="striker" in given.also,
            improper="improper" in given.also,
        )
        ruling = rules.judge(rules.position(sketch), stroke)
    except Refusal as refusal:
        return refusal
    explanation = explain(ruling)
    cited = [RuleView.of(rule) for rule in map(find_rule, explanation.cited) if rule]
    return Finding(explanation, cited, None if ruling.end else ruling.position)
