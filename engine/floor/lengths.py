"""How long matches hold their tables: as expected at first, and by the day's own matches later."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean, median_low

import numpy as np
from numpy.typing import NDArray

from engine.floor.state import Floor, Pending

# Assumed standard deviations, as shares of the expected length, until real matches replace them: between one
# match and the next, and of the estimate itself, whose error no number of matches averages out.
TIMED_SPREADS = (0.08, 0.08)
UNTIMED_SPREADS = (0.25, 0.15)

ENOUGH = 8  # Real matches of a kind after which its estimate no longer counts.
FORGOTTEN = 3  # A match this many times the usual length was a result entered late.
OVERDUE = 0.15  # The share of its usual length still to go in a match that has outlasted all the others.
POOL = 512


def draw_lengths(
    floor: Floor, matches: Sequence[Pending], runs: int, random: np.random.Generator
) -> NDArray[np.float32]:
    """Minutes still to go, by match and run. `matches` begins with those being played."""
    alike: dict[tuple[str, float, bool], list[int]] = {}
    for row, match in enumerate(matches):
        alike.setdefault((match.kind, match.minutes, match.timed), []).append(row)
    lengths = np.empty((len(matches), runs), np.float32)
    luck = random.standard_normal(runs)
    kinds = [matches[rows[0]] for rows in alike.values()]
    pace = {timed: _pace(floor, [kind for kind in kinds if kind.timed == timed]) for timed in (False, True)}
    for kind, rows in zip(kinds, alike.values(), strict=True):
        pool, doubt = _pool(floor, kind, pace[kind.timed], random)
        lengths[rows] = random.choice(pool, (len(rows), runs))
        for row in rows:
            if row < len(floor.playing):
                gone = max(0, (floor.now.timestamp() - floor.playing[row].since.timestamp()) / 60)
                longer = pool[pool > gone] - gone
                lengths[row] = random.choice(longer, runs) if longer.size else OVERDUE * pool.mean()
        lengths[rows] *= np.exp(doubt * luck)
    return lengths


def usual_length(floor: Floor, match: Pending) -> float:
    """Minutes from its call to its result."""
    real = _real(floor, match)
    return fmean(real + [floor.changeover + match.minutes] * (ENOUGH - len(real)))


def _real(floor: Floor, match: Pending) -> list[float]:
    """The lengths seen in this kind of match. Under a minute is a walkover, or a result from paper."""
    real = [minutes for minutes in floor.durations.get(match.kind, ()) if minutes >= 1]
    expected = floor.changeover + match.minutes
    usual = max(expected, median_low([*real, expected]))
    return [minutes for minutes in real if minutes <= FORGOTTEN * usual]


def _pace(floor: Floor, kinds: Sequence[Pending]) -> float:
    """Real length over expected length so far: a slow morning of singles foretells slow doubles."""
    ratios = [minutes / (floor.changeover + kind.minutes) for kind in kinds for minutes in _real(floor, kind)]
    return fmean(ratios + [1] * (ENOUGH - len(ratios)))


def _pool(
    floor: Floor, match: Pending, pace: float, random: np.random.Generator
) -> tuple[NDArray[np.float64], float]:
    """Lengths to draw from, and how far off their mean may be, as a share of it."""
    spread, doubt = TIMED_SPREADS if match.timed else UNTIMED_SPREADS
    expected = pace * (floor.changeover + match.minutes * random.lognormal(-(spread**2) / 2, spread, POOL))
    seen = np.array(_real(floor, match))
    if not seen.size:
        return expected, doubt
    trust = min(1, seen.size / ENOUGH)
    share = int(trust * POOL)
    pool = np.concatenate([np.tile(seen, ceil(share / seen.size)), expected[share:]])
    error = float(seen.std() / seen.mean() / np.sqrt(seen.size))
    return pool, trust * error + (1 - trust) * doubt
