"""A draw as a picture that needs nothing else: for the hall's screen, and for a chat group."""

import unicodedata
from dataclasses import dataclass, field
from math import ceil, sqrt
from typing import Self

from engine.formats import Fixture
from tourney.competition.brackets.display import Display
from tourney.competition.brackets.geometry import GAP
from tourney.text.languages import unmarked

ROW, WIDTH, BETWEEN, MARGIN, BANNER, HEADING = 30, 290, 56, 28, 64, 40
_LETTER = 8.4
"""The width of an average letter. No font is measured, so long names are cut by count."""


@dataclass
class Picture:
    """Lengths are in pixels."""

    width: float = 2 * WIDTH
    height: float = BANNER + 2 * HEADING
    headings: list[tuple[float, float, str]] = field(default_factory=list)
    boxes: list[tuple[float, float, Fixture]] = field(default_factory=list)
    lines: list[tuple[str, bool]] = field(default_factory=list)
    """Each path, and whether it is the marked team's."""
    row = ROW
    box_width = WIDTH

    @classmethod
    def of(cls, shown: Display) -> Self:
        picture, top = cls(), float(BANNER)
        for band in shown.bands:
            top += HEADING
            for at, column in enumerate(band.columns):
                x = MARGIN + at * (WIDTH + BETWEEN)
                picture.headings.append((x, top - 6, shown.heading(column)))
                for box in column.boxes:
                    if shown.is_drawn(box.fixture.key):
                        picture._add(x, top + box.top * ROW, box.fixture)
                for line in column.connectors:
                    if shown.is_drawn(line.feeder):
                        start, end, turn = top + line.start * ROW, top + line.end * ROW, line.turn * BETWEEN
                        picture.lines.append(
                            (
                                f"M{x - BETWEEN} {start:.0f}h{turn:.0f}V{end:.0f}H{x}",
                                shown.team is not None and shown.came_along(line) == shown.team,
                            )
                        )
            top += band.height * ROW
        for heading, fixtures in shown.lists.items():
            top += HEADING
            picture.headings.append((MARGIN, top - 6, heading))
            pitch = (1 + max(len(fixture.slots) for fixture in fixtures) + GAP) * ROW
            across = ceil(sqrt(len(fixtures) * pitch / WIDTH * 1.4))
            for at, fixture in enumerate(fixtures):
                picture._add(
                    MARGIN + at % across * (WIDTH + GAP * ROW), top + 8 + at // across * pitch, fixture
                )
            top += ceil(len(fixtures) / across) * pitch
        return picture

    @staticmethod
    def fitted(text: str, *beside: str, room: float = WIDTH - 28) -> str:
        """As much of a text as fits in a box's row beside these others."""
        room -= _LETTER * sum(len(other) + 1 for other in map(unmarked, beside) if other)
        for at, letter in enumerate(text):
            if unicodedata.category(letter) not in ("Mn", "Cf"):
                room -= _LETTER * (
                    1.9 if unicodedata.east_asian_width(letter) == "W" else 1 if letter.islower() else 1.2
                )
            if room < 0:
                return text[: max(at - 1, 1)] + "…"
        return text

    def _add(self, x: float, y: float, fixture: Fixture) -> None:
        self.boxes.append((round(x), round(y), fixture))
        self.width = max(self.width, round(x) + WIDTH + MARGIN)
        self.height = max(self.height, round(y) + (1 + len(fixture.slots)) * ROW + MARGIN)
