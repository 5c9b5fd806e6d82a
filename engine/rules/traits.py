"""The plain facts of a way of playing carrom: its words, its pieces, and who can sit at its table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from engine.options import Options
from engine.rules.book import Fault
from engine.rules.position import Position


@dataclass(frozen=True, kw_only=True, eq=False)
class Traits:
    """The part of a `RuleSet` that rules on nothing. Words are in English: pass them through `_`."""

    title: str
    summary: str
    man: str
    men: str
    colours: tuple[str, ...]
    """The breaker's colour first if `breaker_takes_first_colour`, else in the order of `Position.left`."""
    options: Options
    faults: tuple[Fault, ...]
    sides: tuple[int, ...] = (2,)
    """How many sides can play."""
    seats_per_side: int = 1
    """Unless a match says otherwise."""
    shape: Literal["square", "octagon"] = "square"
    owned: bool = True
    """Whether each side has a colour of its own."""
    breaker_takes_first_colour: bool = True
    clockwise: bool = False
    forwards_only: bool = True
    debts: bool = False
    """Whether a penalty that cannot be paid is owed."""
    count_men: Callable[[Any], int] = lambda options: 9

    @property
    def men_each(self) -> int:
        """Men of each colour in a full rack."""
        return self.count_men(self.options)

    def colours_at(self, position: Position) -> tuple[str, ...]:
        """The colour of each count in `position.left`."""
        sides = len(position.left)
        first = position.breaker % sides if self.breaker_takes_first_colour else 0
        return tuple(self.colours[(side - first) % sides] for side in range(sides))
