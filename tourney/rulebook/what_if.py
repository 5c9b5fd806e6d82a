"""“What happens if…”: a position and a stroke as a form holds them, and the ruling."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from engine.refusals import Refusal
from engine.rules import Explanation, Position, RuleSet, Sketch, Stroke, explain, find_rule
from engine.words import _
from tourney.events.colours import Colour, colour
from tourney.rulebook.books import RuleView


class Supposition(Struct, kw_only=True):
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
class Outcome:
    told: Explanation
    cited: list[RuleView]
    after: Position | None
    """None once the board is over."""


@dataclass(frozen=True)
class Setup:
    """The form's values, with a board in mid-play standing in for those not given yet."""

    rules: RuleSet
    given: Supposition
    sides: int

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
    def is_unusual(self) -> bool:
        """Whether any of the rarer fields is set, so that it must not be hidden."""
        given = self.given
        usual = {
            option.key: "" if option.value is None else str(option.value)
            for option in self.rules.describe_options()
        }
        changed = any(usual.get(key) != value for key, value in given.options.items())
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


def set_up(rules: RuleSet, given: Supposition) -> Setup:
    return Setup(
        rules, given, given.sides if given.sides and given.sides in rules.sides else max(rules.sides)
    )


def outcome(setup: Setup) -> Outcome | Refusal:
    """A refusal is an answer too: it says why that cannot happen."""
    given = setup.given
    try:
        rules = setup.rules.with_options(given.options)
        sketch = Sketch(
            left=tuple(given.left),
            queen=given.queen if given.queen == "board" or given.queen == "pending" else int(given.queen),
            seat=given.seat,
            seats=setup.sides,
            owed=tuple(given.owed) or None,
            score=tuple(given.score) or None,
            opened=tuple(
                was or left < rules.men_each for was, left in zip(setup.opened, setup.left, strict=True)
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
    told = explain(ruling)
    cited = [RuleView.of(rule) for rule in map(find_rule, told.cited) if rule]
    return Outcome(told, cited, None if ruling.end else ruling.position)
