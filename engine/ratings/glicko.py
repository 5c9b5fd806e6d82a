"""One player's rating over one period. The steps are those of Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Sequence
from math import exp, log, pi, sqrt, tanh

from msgspec import Struct

TAU = 0.5
_SCALE = 173.7178
_TOLERANCE = 1e-6
_MOST_DEVIATION = 350.0
# Glickman sets neither bound. Without them, a run of absurd upsets overflows.
_MOST_VOLATILITY = 0.5
_LEAST_INFORMATION = 1e-9


class Rating(Struct, frozen=True, gc=False):
    """The defaults are a newcomer's."""

    value: float = 1500.0
    deviation: float = _MOST_DEVIATION
    volatility: float = 0.06


def rest(rating: Rating, periods: int = 1) -> Rating:
    """After periods with no match a rating is less certain, but never less so than a newcomer's."""
    if periods <= 0:
        return rating
    deviation = sqrt(rating.deviation**2 + periods * (rating.volatility * _SCALE) ** 2)
    return Rating(rating.value, min(deviation, _MOST_DEVIATION), rating.volatility)


def rate(rating: Rating, results: Sequence[tuple[Rating, float]], tau: float = TAU) -> Rating:
    """Each result is an opponent's rating as the period began, and the score against them, from 0 to 1."""
    if not results:
        return rest(rating)
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        # The logistic curve, in a form that cannot overflow.
        expected = (1 + tanh(weight * (rating.value - opponent.value) / _SCALE / 2)) / 2
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    variance = 1 / max(information, _LEAST_INFORMATION)
    doubt = (rating.deviation / _SCALE) ** 2
    volatility = _volatility(rating.volatility, doubt + variance, variance * surprise, tau)
    doubt = 1 / (1 / (doubt + volatility**2) + information)
    return Rating(
        rating.value + _SCALE * doubt * surprise, min(_SCALE * sqrt(doubt), _MOST_DEVIATION), volatility
    )


def _volatility(before: float, spread: float, improvement: float, tau: float) -> float:
    """Step 5: the root of `slope`, by the Illinois method."""
    start, excess = log(before**2), improvement**2 - spread

    def slope(x: float) -> float:
        square = exp(x)
        return square * (excess - square) / (2 * (spread + square) ** 2) - (x - start) / tau**2

    old = start
    new = log(excess) if excess > 0 else start - tau
    while excess <= 0 and slope(new) < 0:
        new -= tau
    at_old, at_new = slope(old), slope(new)
    while abs(new - old) > _TOLERANCE:
        guess = old + (old - new) * at_old / (at_new - at_old)
        at_guess = slope(guess)
        old, at_old = (new, at_new) if at_guess * at_new <= 0 else (old, at_old / 2)
        new, at_new = guess, at_guess
    return min(exp(old / 2), _MOST_VOLATILITY)
