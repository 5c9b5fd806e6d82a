"""One stroke or incident while it is being ruled on."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

from engine.options import Options
from engine.rules.effects import Credit, Effect, End, EndBoard, KeepTurn, PassTurn, Pay, ReturnQueen, Ruling
from engine.rules.position import Position, Stroke

AnyOptions = TypeVar("AnyOptions", bound=Options)


class Play(Generic[AnyOptions]):
    """What a rule can see. `now` is the position after the effects yielded so far."""

    __slots__ = ("before", "effects", "end", "men", "now", "options", "side", "stroke", "turn_lost_by")

    def __init__(self, options: AnyOptions, men: int, position: Position, stroke: Stroke) -> None:
        self.options = options
        self.men = men
        self.before = self.now = position
        self.stroke = stroke
        self.side = position.side
        self.effects: list[Effect] = []
        self.end: End | None = None
        self.turn_lost_by: str | None = None

    @property
    def own(self) -> int:
        """How many of the shooter's men this stroke pocketed."""
        return self.stroke.pocketed[self.side]

    @property
    def faults(self) -> tuple[str, ...]:
        """The striker if it was pocketed, and what was improper."""
        stroke = self.stroke
        return ("striker",) * stroke.striker + (stroke.fault or "improper",) * stroke.improper

    @property
    def queen_in_play(self) -> bool:
        """She dropped on this stroke, or was waiting for her cover."""
        return self.stroke.queen or self.before.queen == "pending"

    @property
    def settled(self) -> bool:
        """Whether it is known who plays next, which is the last thing a ruling says."""
        return bool(self.effects) and type(self.effects[-1]) in (KeepTurn, PassTurn, EndBoard)

    def down(self, side: int) -> int:
        return self.men - self.now.left[side]

    def credits(self, rule: str) -> Iterator[Effect]:
        """Each pocketed man counts for the side that owns its colour."""
        for side, count in enumerate(self.stroke.pocketed):
            if count:
                yield Credit(rule, side, side, count)

    def debts_paid(self, rule: str) -> Iterator[Effect]:
        """Every side puts back what it owes, as far as it has men down."""
        for side, owed in enumerate(self.now.owed):
            if owed and self.down(side):
                yield Pay(rule, side, side, min(owed, self.down(side)))

    def lose_turn(self, rule: str) -> None:
        """The turn will pass once the other rules have had their say. The first reason is the one cited."""
        self.turn_lost_by = self.turn_lost_by or rule

    def break_off(self, rule: str, failed_cover: str) -> Iterator[Effect]:
        """End the turn between strokes, and a pending cover with it."""
        self.lose_turn(rule)
        if self.now.queen == "pending":
            yield ReturnQueen(failed_cover)

    def next_turn(self, kept_by: str) -> Effect:
        """The same seat again, or the next one if the turn was lost."""
        if self.turn_lost_by is None:
            return KeepTurn(kept_by)
        return PassTurn(self.turn_lost_by, (self.now.seat + 1) % self.now.seats)

    def follow(self, effects: Iterable[Effect]) -> None:
        """Apply effects one by one, as far as the end of the board."""
        for effect in effects:
            self.effects.append(effect)
            self.now = effect.applied_to(self.now)
            if type(effect) is EndBoard:
                self.end = effect.end
                return

    def ruling(self) -> Ruling:
        return Ruling(seat=self.before.seat, effects=tuple(self.effects), position=self.now, end=self.end)


StrokeRule = Callable[[Play[Any]], Iterable[Effect]]
IncidentRule = Callable[[Play[Any], Any], Iterable[Effect]]
