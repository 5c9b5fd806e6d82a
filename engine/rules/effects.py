"""The steps of a ruling. Each cites its rule, and does its own bookkeeping without knowing any rule set."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.rules.position import Position

T = TypeVar("T")


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def _plus(counts: tuple[int, ...], index: int, change: int) -> tuple[int, ...]:
    return _with(counts, index, counts[index] + change)


def _without(values: tuple[int, ...], unwanted: int) -> tuple[int, ...]:
    return tuple(value for value in values if value != unwanted) if values else values


def _put_back(position: Position, side: int, colour: int, count: int) -> Position:
    taken = position.taken
    if taken:
        taken = _with(taken, side, _plus(taken[side], colour, -count))
    return replace(position, left=_plus(position.left, colour, count), taken=taken)


class End(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a board ended: with a `winner`, with sides `tied`, or to be played again."""

    winner: int | None = None
    tied: tuple[int, ...] = ()
    replay: bool = False
    points: int | None = None
    """The winner's game points, where boards carry them."""
    claimable: int | None = None
    """Extra points that the winner may ask for."""
    queen: int | None = None
    """The side that covered the queen, or that she counts for."""
    totals: tuple[int, ...] = ()
    """The value of what each side took, where men have values."""
    slam: Literal["white", "black"] | None = None
    forfeit: int | None = None
    """The side whose leaving ended the board, and with it the match."""


class _Effect(Struct, frozen=True, tag_field="effect"):
    rule: str

    def applied_to(self, position: Position) -> Position:
        return position


class Strike(_Effect, frozen=True, tag="strike"):
    """A stroke is counted. `touched` is false for a try at the break that touched nothing."""

    touched: bool = True

    def applied_to(self, position: Position) -> Position:
        return replace(
            position,
            strokes=position.strokes + 1,
            struck=True,
            broken=position.broken or self.touched,
            tries=0 if self.touched else position.tries + 1,
            passes=0,
            timeouts=_without(position.timeouts, position.seat),
            placed=(),
        )


class RunOut(_Effect, frozen=True, tag="run_out"):
    """The turn's time ran out, which counts as a stroke."""

    def applied_to(self, position: Position) -> Position:
        return replace(position, strokes=position.strokes + 1, timeouts=(*position.timeouts, position.seat))


class GiveUpTurn(_Effect, frozen=True, tag="give_up_turn"):
    def applied_to(self, position: Position) -> Position:
        return replace(position, passes=position.passes + 1, placed=())


class Credit(_Effect, frozen=True, tag="credit"):
    """Men went down and count for `side`. `colour` is an index into `Position.left`."""

    side: int
    colour: int
    count: int

    def applied_to(self, position: Position) -> Position:
        position = _put_back(position, self.side, self.colour, -self.count)
        if position.opened[self.side]:
            return position
        return replace(position, opened=_with(position.opened, self.side, True))


class Foul(_Effect, frozen=True, tag="foul"):
    """`causes` holds "striker", "improper", "wrong_colour", "violation", or keys of `RuleSet.faults`."""

    seat: int
    causes: tuple[str, ...]


class ReturnMan(_Effect, frozen=True, tag="return_man"):
    side: int
    colour: int
    count: int = 1

    def applied_to(self, position: Position) -> Position:
        return _put_back(position, self.side, self.colour, self.count)


class Owe(_Effect, frozen=True, tag="owe"):
    side: int
    count: int = 1

    def applied_to(self, position: Position) -> Position:
        return replace(position, owed=_plus(position.owed, self.side, self.count))


class Pay(_Effect, frozen=True, tag="pay"):
    """Men go back on the board against a debt."""

    side: int
    colour: int
    count: int = 1

    def applied_to(self, position: Position) -> Position:
        return replace(
            _put_back(position, self.side, self.colour, self.count),
            owed=_plus(position.owed, self.side, -self.count),
            placed=position.placed + (self.side,) * self.count,
        )


class LeaveDown(_Effect, frozen=True, tag="leave_down"):
    """`count` men that were to be placed stay down, and the side's debt becomes `owed`."""

    side: int
    count: int
    owed: int

    def applied_to(self, position: Position) -> Position:
        return replace(
            position,
            left=_plus(position.left, self.side, -self.count),
            owed=_with(position.owed, self.side, self.owed),
            placed=_without(position.placed, self.side),
        )


class AwaitCover(_Effect, frozen=True, tag="await_cover"):
    side: int

    def applied_to(self, position: Position) -> Position:
        return replace(position, queen="pending")


class CoverQueen(_Effect, frozen=True, tag="cover_queen"):
    side: int

    def applied_to(self, position: Position) -> Position:
        return replace(position, queen=self.side)


class ReturnQueen(_Effect, frozen=True, tag="return_queen"):
    def applied_to(self, position: Position) -> Position:
        return replace(position, queen="board")


class Finish(_Effect, frozen=True, tag="finish"):
    """A side has no man left, and takes no more turns."""

    side: int


class Leave(_Effect, frozen=True, tag="leave"):
    side: int

    def applied_to(self, position: Position) -> Position:
        return replace(position, absent=tuple(sorted({*position.absent, self.side})))


class SkipSeat(_Effect, frozen=True, tag="skip_seat"):
    seat: int
    skipped: bool = True

    def applied_to(self, position: Position) -> Position:
        others = _without(position.skipped, self.seat)
        return replace(position, skipped=tuple(sorted((*others, self.seat))) if self.skipped else others)


class Cite(_Effect, frozen=True, tag="cite"):
    """A rule applies, and changes no count."""


class KeepTurn(_Effect, frozen=True, tag="keep_turn"):
    pass


class PassTurn(_Effect, frozen=True, tag="pass_turn"):
    seat: int

    def applied_to(self, position: Position) -> Position:
        return replace(position, seat=self.seat, turns=position.turns + 1, struck=False, tries=0)


class EndBoard(_Effect, frozen=True, tag="end_board"):
    end: End


Effect = (
    Strike
    | RunOut
    | GiveUpTurn
    | Credit
    | Foul
    | ReturnMan
    | Owe
    | Pay
    | LeaveDown
    | AwaitCover
    | CoverQueen
    | ReturnQueen
    | Finish
    | Leave
    | SkipSeat
    | Cite
    | KeepTurn
    | PassTurn
    | EndBoard
)


def apply(position: Position, effect: Effect) -> Position:
    """The position after one effect."""
    return effect.applied_to(position)


class Ruling(Struct, frozen=True, kw_only=True):
    """What follows from a stroke or an incident, as rule ids and values. `explain` puts it in words."""

    seat: int
    """The seat that was in turn."""
    effects: tuple[Effect, ...]
    position: Position
    """The board afterwards, also when it has ended."""
    end: End | None = None

    @property
    def cited(self) -> tuple[str, ...]:
        """The ids of the rules applied, in order, each once."""
        return tuple(dict.fromkeys(effect.rule for effect in self.effects))
