"""What an outcome is worth to the shooter, in men. It is read from rulings, so it suits any rule set."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.bots.aiming import cells, ease_map
from engine.physics import Disc, Table
from engine.physics.arrays import Floats
from engine.physics.simulation import Trials
from engine.rules import Position, RuleSet, Ruling, Stroke, effects

WIN = 8.0
POINT = 0.2
QUEEN = 2.0
TURN = 2.0
FOUL = 0.3
OWN_LIE = 0.5
THEIR_LIE = 0.2


class Worth(NamedTuple):
    certain: float
    next_man: float
    """Gained as well if the next stroke pockets a man."""
    goes_on: bool


class Appraiser:
    """Values the shots that the seat in turn could make."""

    def __init__(self, rules: RuleSet, table: Table, position: Position, discs: Sequence[Disc]) -> None:
        self.rules, self.table, self.position = rules, table, position
        self.queen = np.array([disc.colour == "queen" for disc in discs], dtype=np.bool_)
        self.own = ~self.queen & [not rules.owned or disc.colour == position.side for disc in discs]
        self.wanted = self.own | self.queen
        # A stroke packs into one number: a bit each for touch, striker and queen, then four for each colour.
        self._bits = np.array([2, *(4 if d.colour == "queen" else 8 << 4 * d.colour for d in discs)])
        self._known: dict[int, Worth] = {}
        self._lead_before = self._lead(position)
        bare = replace(table, rack=())  # So that one map serves every rack.
        self._ease = ease_map(bare, position.seat)
        # How much each disc's lie matters, cell by cell. Where sides share the men, it helps both alike.
        lies = [np.zeros_like(self._ease)] * position.sides
        if rules.owned:
            for side in range(position.sides):
                seats = range(side, position.seats, position.sides)
                weight = OWN_LIE if side == position.side else -THEIR_LIE / (position.sides - 1)
                lies[side] = weight * np.max([ease_map(bare, seat) for seat in seats], axis=0)
        self._lies = np.array([*lies, OWN_LIE * self._ease])
        self._lies -= self._lies[:, cells(table, np.zeros(2)), None]  # What goes down may come back here.
        self._kinds = np.array(
            [-1 if disc.colour == "queen" else disc.colour for disc in discs], dtype=np.intp
        )

    def __call__(self, trials: Trials) -> Floats:
        codes, which = np.unique(trials.down @ self._bits + trials.touched, return_inverse=True)
        certain, next_man, goes_on = np.array([self._worth_of(code) for code in codes.tolist()])[which].T
        where, up = cells(self.table, trials.ends[:, 1:]), ~trials.down[:, 1:]
        easiest = (self._ease[where] * (up & self.own)).max(axis=1, initial=0.0)
        lie = (self._lies[self._kinds, where] * up).sum(axis=1)
        values: Floats = certain + next_man * (0.25 + 0.75 * easiest) + goes_on * lie
        return values

    def _worth_of(self, code: int) -> Worth:
        if code not in self._known:
            pocketed = tuple(code >> 3 + 4 * colour & 15 for colour in range(self.table.colours))
            self._known[code] = self.worth(
                Stroke(
                    pocketed=pocketed, queen=bool(code & 4), striker=bool(code & 2), touched=bool(code & 1)
                )
            )
        return self._known[code]

    def worth(self, stroke: Stroke) -> Worth:
        ruling = self.rules.judge(self.position, stroke)
        after, gain = ruling.position, self._gain(ruling)
        if ruling.end or after.seat != self.position.seat:
            return Worth(gain, 0.0, ruling.end is None)
        if after.queen == "pending":
            colour = after.side if self.rules.owned else after.left.index(max(after.left))
            cover = Stroke(pocketed=tuple(int(index == colour) for index in range(len(after.left))))
            covered = self._gain(self.rules.judge(after, cover)) if after.left[colour] else gain
            return Worth(gain, TURN + covered - gain, True)
        # Keeping the turn is worth nothing in itself, or a bot would sink a returning last man for ever.
        return Worth(gain, TURN if gain > 0 else 0.0, True)

    def _gain(self, ruling: Ruling) -> float:
        side, gain = self.position.side, self._lead(ruling.position) - self._lead_before
        if end := ruling.end:
            sign = 0 if end.replay or side in end.tied else 1 if end.winner == side else -1
            return gain + sign * (WIN + POINT * (end.points or 0))
        if any(isinstance(effect, effects.Finish) and effect.side == side for effect in ruling.effects):
            return gain + WIN
        return gain - FOUL * any(isinstance(effect, effects.Foul) for effect in ruling.effects)

    def _lead(self, position: Position) -> float:
        """How far the shooter's side is ahead of the others, on average."""
        side = self.position.side
        standings = [held - owed for held, owed in zip(self._held(position), position.owed, strict=True)]
        lead = standings.pop(side) - sum(standings) / len(standings)
        if position.covered_by != side:
            return lead
        # Nobody finishes until the queen is covered, so she matters more as the men run out.
        left = self.position.left[side] if self.rules.owned else sum(self.position.left)
        return lead + QUEEN * (1 + 1 / max(left, 1))

    def _held(self, position: Position) -> list[float]:
        count_values, options = self.rules.count_values, self.rules.options
        if count_values is None:
            return [-left for left in position.left]
        colours = len(position.left)
        one_of_each = replace(position, queen="board", taken=((1,) * colours,) * position.sides)
        usual_man = max(count_values(options, one_of_each)[0], 1) / colours
        return [total / usual_man for total in count_values(options, position)]
