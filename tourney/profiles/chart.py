"""Where a rating's history goes on its chart. Positions are percentages, so the chart fits any width."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from tourney.profiles.schemas import RatingPointView

_MOST_DOTS = 40
_MOST_GAPS = 4


@dataclass(frozen=True)
class Chart:
    line: str
    rules: list[tuple[int, float]]
    """A round rating, and its height."""
    dots: list[tuple[float, float, RatingPointView]]


def chart_of(history: Sequence[RatingPointView], start: float) -> Chart:
    """It starts from the rating before any match, and takes one step for each period played."""
    values = [start, *(point.rating for point in history)]
    step = 25
    while max(values) - min(values) > step * _MOST_GAPS:
        step *= 2
    low = floor(min(values) / step) * step
    high = max(ceil(max(values) / step) * step, low + step)

    def height(value: float) -> float:
        return round(100 * (high - value) / (high - low), 2)

    places = [
        (round(100 * number / max(len(history), 1), 2), height(value)) for number, value in enumerate(values)
    ]
    dots = [(x, y, point) for (x, y), point in zip(places[1:], history, strict=True)]
    return Chart(
        line=" ".join(f"{x},{y}" for x, y in places),
        rules=[(value, height(value)) for value in range(low, high + 1, step)],
        dots=dots if len(dots) <= _MOST_DOTS else dots[-1:],
    )
