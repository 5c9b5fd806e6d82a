"""How a board stands between strokes, and what one stroke did."""

from typing import Literal

from msgspec import Struct

Queen = Literal["board", "pending"] | int
"""On the board, pocketed and waiting for her cover, or the side that covered her."""


class Position(Struct, frozen=True, kw_only=True):
    """One board between strokes. Make one with `RuleSet.opening` or `RuleSet.position`."""

    left: tuple[int, ...]
    """Men on the board for each side, or for each colour where nobody owns one."""
    queen: Queen = "board"
    seat: int = 0
    """The seat in turn, from 0 in playing order."""
    seats: int
    owed: tuple[int, ...]
    score: tuple[int, ...]
    """Each side's game points before this board."""
    opened: tuple[bool, ...]
    """Whether each side has had a man down in this board."""
    strokes: int = 0
    taken: tuple[tuple[int, ...], ...] = ()
    """Each side's men by colour. Empty where sides own their colours."""
    breaker: int = 0
    """The seat that had the break."""
    absent: tuple[int, ...] = ()
    """Sides that are out of the match."""
    skipped: tuple[int, ...] = ()
    """Empty seats of sides that play on."""
    broken: bool = True
    tries: int = 0
    """Tries at the break that touched nothing, in this turn."""
    turns: int = 0
    """Turns completed in this board."""
    struck: bool = False
    """Whether the seat in turn has made a stroke in this turn."""
    passes: int = 0
    """Turns given up in a row."""
    timeouts: tuple[int, ...] = ()
    """The seats whose latest turns ran out unplayed, once for each such turn."""
    placed: tuple[int, ...] = ()
    """The side of each man put back for a debt since the last stroke. These can still be waived."""

    @property
    def sides(self) -> int:
        return len(self.score)

    @property
    def side(self) -> int:
        """The side in turn."""
        return self.seat % len(self.score)

    @property
    def covered_by(self) -> int | None:
        return None if isinstance(self.queen, str) else self.queen

    def side_of(self, seat: int) -> int:
        return seat % len(self.score)

    def plays(self, seat: int) -> bool:
        """Whether somebody sits in this seat."""
        return seat not in self.skipped and self.side_of(seat) not in self.absent


class Stroke(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an umpire saw, or the simulated table worked out."""

    pocketed: tuple[int, ...] = ()
    """Men pocketed, indexed like `Position.left`. Empty means none."""
    queen: bool = False
    striker: bool = False
    improper: bool = False
    fault: str | None = None
    """The key of one of `RuleSet.faults`. Naming one makes the stroke improper."""
    touched: bool = True
    """False when the striker touched no piece, which matters only to an ICF break."""
