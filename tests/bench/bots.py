"""What Hard costs and clears, how the levels compare, and how often each misses.

python -m tests.bench.bots [BOARDS]
"""

import statistics
import sys
import time
from itertools import pairwise
from unittest.mock import patch

import numpy as np
from msgspec.structs import replace

from engine.bots import BOTS, choose_shot, play_board, search, self_play
from engine.bots.appraisal import Appraiser, Worth
from engine.physics import settle, shoot, table_for, warm_up
from engine.physics.simulation import try_launches
from engine.rules import RULE_SETS, rule_set

HARD = BOTS["hard"]
FREESTYLE = rule_set("freestyle")


class AnyDisc(Appraiser):
    """Every disc counts one, the queen too, unless the striker goes down with it."""

    def worth(self, stroke):
        down = sum(stroke.pocketed) + stroke.queen
        return Worth(-0.3, 0, True) if stroke.striker else Worth(down, 0.6 * bool(down), True)


def shots_to_clear(bot, seed):
    """Alone, from one seat, break included. A pocketed striker returns that stroke's discs to the centre."""
    rng, position = np.random.default_rng(seed), FREESTYLE.opening()
    table = table_for(FREESTYLE, position)
    discs, shots = table.rack, 0
    while discs:
        shot = search.ShotSearch(bot, AnyDisc(FREESTYLE, table, position, discs), discs, rng).shot()
        played = shoot(table, discs, 0, shot)
        colours = [disc.colour for disc in discs]
        before = replace(
            position, left=(colours.count(0), colours.count(1)), queen="board" if "queen" in colours else 0
        )
        discs, shots = settle(played.discs, before) if played.stroke.striker else played.discs, shots + 1
    return shots


def clearance(boards):
    counts = [shots_to_clear(HARD, seed) for seed in range(boards)]
    error = statistics.stdev(counts) / boards**0.5
    print(f"Hard clears 19 discs in {statistics.mean(counts):.2f} ± {error:.2f} shots (target 14).")


def cost(name, boards):
    """A whole decision's CPU time, in units of the shots it simulated."""
    rules, kernel, shots, whole, decisions = rule_set(name), 0.0, 0, 0.0, 0

    def timed(table, men, launches):
        nonlocal kernel, shots
        start = time.process_time()
        trials = try_launches(table, men, launches)
        kernel, shots = kernel + time.process_time() - start, shots + len(launches)
        return trials

    for seed in range(boards):
        opening = rules.opening()
        for move in list(play_board(rules, opening, [HARD] * opening.sides, seed))[:-1]:
            with patch.object(search, "try_launches", timed):
                start = time.process_time()
                choose_shot(rules, move.ruling.position, move.discs, HARD, seed)
                whole, decisions = whole + time.process_time() - start, decisions + 1
    print(
        f"{name}: Hard decides in {1000 * whole / decisions:.0f} ms of CPU, "
        f"the cost of {whole / decisions / (kernel / shots):,.0f} simulated shots (target 5,000)."
    )


def ladder(name, boards):
    for weaker, stronger in pairwise(BOTS.values()):
        tally = self_play(rule_set(name), [stronger, weaker], boards, seed=2)
        print(
            f"{name}: {stronger.name} beats {weaker.name} in {tally.wins[0]} of {boards} boards (target 85%)."
        )


def among_equals(bot, boards):
    rules = rule_set("online")
    strokes = misses = fouls = capped = 0
    for seed in range(boards):
        for move in play_board(rules, rules.opening(), [bot, bot], seed):
            strokes, fouls = strokes + 1, fouls + move.stroke.striker
            misses += not (move.stroke.queen or move.stroke.pocketed[move.ruling.seat])
        capped += move.ruling.position.strokes >= 150
    print(
        f"online: {bot.name} against itself misses {misses / strokes:.0%} of strokes "
        f"and fouls {fouls / strokes:.1%}; "
        f"{strokes / boards:.0f} strokes a board; {capped} of {boards} capped (target under 1%)."
    )


def main(boards=60):
    warm_up()
    cost("online", 3)
    cost("octa", 1)
    clearance(2 * boards)
    for name in RULE_SETS:
        ladder(name, boards)
    for bot in BOTS.values():
        among_equals(bot, boards * (5 if bot.name == "easy" else 1))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
