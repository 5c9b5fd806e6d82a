"""Where each fixture of a bracket is drawn. Lengths are in rows: one for a title, one for each side."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor

from engine.formats import Fixture, Place

GAP = 0.6
"""The least space between two boxes."""


@dataclass(frozen=True)
class FixtureBox:
    fixture: Fixture
    middle: float

    @property
    def height(self) -> int:
        return 1 + len(self.fixture.slots)

    @property
    def top(self) -> float:
        return self.middle - self.height / 2


@dataclass(frozen=True)
class Connector:
    """From a box of the column before, across to `turn` (from 0 to 1 over the gap), and on to a side."""

    feeder: str
    key: str
    side: int
    start: float
    turn: float
    end: float


@dataclass(frozen=True)
class RoundColumn:
    """Its boxes are centred in equal shares of the band's height."""

    boxes: list[FixtureBox]
    connectors: list[Connector]


@dataclass(frozen=True)
class Band:
    """A tree of its own: the main bracket, the losers' bracket, or the match for third place."""

    height: float
    columns: list[RoundColumn]


def count_parts(fixtures: Iterable[Fixture], most: int) -> int:
    """How many parts keep every column to about `most` boxes."""
    return max((ceil(len(column) / most) for band in _bands(fixtures) for column in band), default=1)


def lay_out(fixtures: Iterable[Fixture], part: int = 0, parts: int = 1) -> list[Band]:
    """The whole bracket, or one of its equal slices from top to bottom, with all that the slice leads to."""
    bands = []
    for band in _bands(fixtures):
        sliced = [
            column[floor(len(column) * part / parts) : ceil(len(column) * (part + 1) / parts)]
            for column in band
        ]
        height = max(len(column) * (1 + len(fixture.slots) + GAP) for column in sliced for fixture in column)
        columns, before = [], dict[str, FixtureBox]()
        for column in sliced:
            boxes = [
                FixtureBox(fixture, height * (at + 0.5) / len(column)) for at, fixture in enumerate(column)
            ]
            columns.append(RoundColumn(boxes, _connectors(boxes, before)))
            before = {box.fixture.key: box for box in boxes}
        bands.append(Band(height, columns))
    return bands


def part_holding(fixtures: Iterable[Fixture], key: str, parts: int) -> int:
    for column in (column for band in _bands(fixtures) for column in band):
        for at, fixture in enumerate(column):
            if fixture.key == key:
                return at * parts // len(column)
    return 0


def _bands(fixtures: Iterable[Fixture]) -> list[list[list[Fixture]]]:
    found: dict[int, dict[int, list[Fixture]]] = defaultdict(lambda: defaultdict(list))
    for fixture in fixtures:
        band = 2 if fixture.kind == "third_place" else int(fixture.section == "losers")
        found[band][fixture.round].append(fixture)
    return [_untangled([rounds[number] for number in sorted(rounds)]) for _, rounds in sorted(found.items())]


def _untangled(columns: list[list[Fixture]]) -> list[list[Fixture]]:
    """From the last round back, put each fixture beside the one that its winner goes to."""
    onward: dict[str, int] = {}
    for column in reversed(columns):
        column.sort(key=lambda fixture: (onward.get(fixture.key, 0), fixture.number))
        for at, fixture in enumerate(column):
            onward |= {
                slot.fixture: at for slot in fixture.slots if isinstance(slot, Place) and slot.place == 1
            }
    return columns


def _connectors(boxes: Sequence[FixtureBox], before: Mapping[str, FixtureBox]) -> list[Connector]:
    links = [
        (before[slot.fixture], box, side)
        for box in boxes
        for side, slot in enumerate(box.fixture.slots)
        if isinstance(slot, Place) and slot.fixture in before
    ]
    spans = [(feeder.middle + 0.5, box.top + side + 1.5) for feeder, box, side in links]
    return [
        Connector(feeder.fixture.key, box.fixture.key, side, start, turn, end)
        for (feeder, box, side), (start, end), turn in zip(links, spans, _turns(spans), strict=True)
    ]


def _turns(spans: Sequence[tuple[float, float]]) -> list[float]:
    """Give upright stretches that overlap their own lanes, so that lines bound the same way do not cross."""

    def nearest_first(at: int) -> tuple[bool, float, float]:
        start, end = spans[at]
        return (True, -start, -end) if start < end else (False, start, end)

    lanes: list[list[tuple[float, float]]] = []
    lane_of = {}
    for at in sorted(range(len(spans)), key=nearest_first):
        low, high = sorted(spans[at])
        free = (n for n, lane in enumerate(lanes) if all(high + 0.2 < a or b + 0.2 < low for a, b in lane))
        lane_of[at] = next(free, len(lanes))
        if lane_of[at] == len(lanes):
            lanes.append([])
        lanes[lane_of[at]].append((low, high))
    return [(lane_of[at] + 1) / (len(lanes) + 1) for at in range(len(spans))]
