"""Finds a shot: try many, vary the best, then keep halving them under the bot's own unsteadiness."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from engine.bots.aiming import REACH, lines_to
from engine.bots.appraisal import Appraiser
from engine.bots.levels import Bot
from engine.physics import Disc, Shot, free_places
from engine.physics.arrays import Floats, centres
from engine.physics.simulation import try_launches

PLACES = 9
# Shares of a bot's simulations. The rest go to halving.
AIMED, RANDOM, VARIED = 0.12, 0.13, 0.15
FIRST_REPEATS = 3
FINALISTS = 4
GENTLEST = 0.05
FLATTEST = 0.5

# Errors spread evenly over the bell curve, so that a few repeats stand for many.
_ERRORS = np.array([NormalDist().inv_cdf((index + 0.5) / 1024) for index in range(1024)])
_GOLDEN, _SILVER = 633, 425  # Strides through them that never bunch up, for aim and for power.


class ShotSearch:
    """One decision. Shots are rows of (place, angle, power)."""

    def __init__(
        self, bot: Bot, appraiser: Appraiser, discs: Sequence[Disc], rng: np.random.Generator
    ) -> None:
        self.bot, self.appraiser, self.rng = bot, appraiser, rng
        self.table, self.seat = appraiser.table, appraiser.position.seat
        self.men = centres(discs)
        self.free = np.array(free_places(self.table, discs, self.seat)).reshape(-1, 2)

    def shot(self) -> Shot | None:
        """The best shot found, as the bot's hand delivers it."""
        if not len(self.free):
            return None
        budget = self.bot.simulations
        shots = np.concatenate([self._aimed(int(budget * AIMED)), self._random(int(budget * RANDOM))])
        values = self._values(shots)
        varied = self._varied(shots[_best(values, max(budget // 100, 2))], int(budget * VARIED))
        shots, values = np.concatenate([shots, varied]), np.concatenate([values, self._values(varied)])
        chosen = self._halve(shots, values, budget - len(shots))
        return Shot(*self._unsteady(chosen, self.rng.normal(size=1), self.rng.normal(size=1))[0].tolist())

    def _places(self, shares: Floats) -> Floats:
        """Spread shares from 0 to 1 over the free stretches of the base line."""
        lengths = self.free[:, 1] - self.free[:, 0]
        ends = np.cumsum(lengths)
        stretch = np.searchsorted(ends, shares * ends[-1])
        places: Floats = self.free[stretch, 1] - (ends[stretch] - shares * ends[-1])
        return places.clip(0, 1)

    def _aimed(self, count: int) -> Floats:
        places = self._places(np.clip((np.arange(PLACES) - self.rng.random(PLACES)) / (PLACES - 2), 0, 1))
        lines = lines_to(self.table, self.seat, self.men[self.appraiser.wanted], places)
        ease = lines.ease.ravel()
        picks = _best(ease * self.rng.uniform(0.5, 1, len(ease)), min(count, int(np.count_nonzero(ease))))
        picks = np.resize(picks, min(count, 4 * len(picks)))
        least = np.minimum(1.15 * lines.power.ravel()[picks], 1.0)
        return self._legal(
            places[np.unravel_index(picks, lines.ease.shape)[2]],
            _degrees(lines.across.ravel()[picks], lines.ahead.ravel()[picks]),
            np.minimum(least + (1.2 - least) * self.rng.random(len(picks)), 1.0),
        )

    def _random(self, count: int) -> Floats:
        """Hard shots at any part of a wanted man, to find cannons and doubles, and some in any direction."""
        line, rng = self.table.base_lines[self.seat], self.rng
        places = self._places(rng.random(count))
        angles = rng.uniform(0, 180 if self.table.forwards_only else 360, count)
        wanted = self.men[self.appraiser.wanted]
        if len(wanted):
            spots = rng.choice(wanted, count) + rng.uniform(-REACH, REACH, (count, 2))
            dx, dy = (spots - self._starts(places)).T
            (ax, ay) = line.ahead
            at_man = _degrees(dx * ay - dy * ax, dx * ax + dy * ay)
            angles = np.where((at_man > 0) & (rng.random(count) < 0.6), at_man, angles)
        return self._legal(places, angles, rng.uniform(0.4, 1.4, count))

    def _varied(self, shots: Floats, count: int) -> Floats:
        places, angles, powers = np.resize(shots, (count, 3)).T
        return self._legal(
            places, angles + self.rng.normal(0, 0.6, count), powers * self.rng.normal(1, 0.15, count)
        )

    def _halve(self, shots: Floats, values: Floats, budget: int) -> Floats:
        rounds = 1
        while (rounds + 1) * FIRST_REPEATS * (FINALISTS << rounds) <= budget:
            rounds += 1
        kept = _best(values, budget // rounds // FIRST_REPEATS)
        shots, totals, tried = shots[kept], values[kept], 0
        for _ in range(rounds):
            repeats = budget // rounds // len(shots)
            # Every shot meets the same errors, so luck favours none of them.
            draws = np.tile(np.arange(tried + 1, tried + repeats + 1), len(shots))
            played = self._unsteady(
                np.repeat(shots, repeats, axis=0),
                _ERRORS[draws * _GOLDEN % 1024],
                _ERRORS[draws * _SILVER % 1024],
            )
            totals = totals + self._values(played).reshape(-1, repeats).sum(axis=1)
            kept = _best(totals, (len(shots) + 1) // 2)
            shots, totals, tried = shots[kept], totals[kept], tried + repeats
        return shots[:1]

    def _unsteady(self, shots: Floats, aim_errors: Floats, power_errors: Floats) -> Floats:
        places, angles, powers = shots.T
        return self._legal(
            places,
            angles + self.bot.aim_noise * aim_errors,
            powers * (1 + self.bot.power_noise * power_errors),
        )

    def _legal(self, places: Floats, angles: Floats, powers: Floats) -> Floats:
        angles = np.clip(angles, FLATTEST, 180 - FLATTEST) if self.table.forwards_only else angles % 360
        # Rounded, as platforms' trigonometry differs in the last digits and a seed should replay on all.
        return np.column_stack([places, angles.round(4), np.clip(powers, GENTLEST, 1.0).round(4)])

    def _starts(self, places: Floats) -> Floats:
        line = self.table.base_lines[self.seat]
        starts: Floats = line.left + np.subtract(line.right, line.left) * places[:, None]
        return starts

    def _values(self, shots: Floats) -> Floats:
        places, angles, powers = shots.T
        ax, ay = self.table.base_lines[self.seat].ahead
        across, ahead = np.cos(np.radians(angles)).round(9), np.sin(np.radians(angles)).round(9)
        speeds = powers * self.table.top_speed
        launches = np.column_stack(
            [self._starts(places), speeds * (ahead * ax + across * ay), speeds * (ahead * ay - across * ax)]
        )
        return self.appraiser(try_launches(self.table, self.men, launches))


def _degrees(across: Floats, ahead: Floats) -> Floats:
    return np.degrees(np.arctan2(ahead, across))


def _best(values: Floats, count: int) -> np.ndarray[tuple[int, ...], np.dtype[np.intp]]:
    return np.argsort(-values, kind="stable")[:count]
