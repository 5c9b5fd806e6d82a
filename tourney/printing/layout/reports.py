"""Rows of plain values, which can be printed or exported."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, compress
from typing import Literal, Self

from tourney.printing.layout.fitting import fit_words, height_of
from tourney.printing.layout.marks import Box, Logo, Mark, Room, Text
from tourney.printing.tables import Signatory
from tourney.text.spreadsheets import Cell

_SIZE = 9
_GREY = 0x77
_LOGO_WIDTH, _LOGO_HEIGHT = 36, 12
_ROOM_TO_BEGIN = 32
"""A listing that would have only its heading on a page starts on the next."""
_LOOKS = {"text": "middle", "name": "middle bold", "figure": "middle centred", "tick": "tick"}


@dataclass(frozen=True)
class ReportColumn:
    label: str
    width: float = 1
    """Its share of the page."""
    kind: Literal["text", "name", "figure", "tick"] = "text"
    optional: bool = False
    """Left off paper when no row has anything in it."""


@dataclass(frozen=True)
class ReportListing:
    columns: Sequence[ReportColumn]
    rows: Sequence[Sequence[Cell]]
    heading: str = ""
    total: Sequence[Cell] = ()
    ruled: bool = False
    """With lines between the columns too."""
    note: str = ""
    """Under the heading."""

    @classmethod
    def to_export(cls, labels: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Self:
        return cls([ReportColumn(label) for label in labels], rows)

    def trimmed(self) -> Self:
        kept = [
            not column.optional or any(row[number] for row in self.rows)
            for number, column in enumerate(self.columns)
        ]
        total, *rows = (list(compress(row, kept)) for row in (self.total, *self.rows))
        return replace(self, columns=list(compress(self.columns, kept)), rows=rows, total=total)


@dataclass(frozen=True)
class Report:
    """Listings that follow one another under one title. `empty` is said when they have no rows."""

    title: str
    subtitle: str
    listings: Sequence[ReportListing]
    empty: str = ""
    signatures: Sequence[str] = ()
    """What goes under lines that anyone in that job may sign."""
    signatories: Sequence[Signatory] = ()

    def pages(self, room: Room) -> Iterator[Sequence[Mark]]:
        flow = _Flow(room)
        flow.title(self.title, self.subtitle)
        listings = [listing.trimmed() for listing in self.listings if listing.rows]
        for number, listing in enumerate(listings):
            flow.y += 5 if number else 3
            flow.listing(listing)
        if not listings:
            flow.y += 3
            flow.paragraph(self.empty, _SIZE)
        if self.signatures:
            flow.signatures(self.signatures)
        if self.signatories:
            flow.signatories(self.signatories)
        yield from flow.pages


def lines_to_sign(signatories: Sequence[Signatory], x: float, y: float, width: float) -> Iterator[Mark]:
    """Side by side across `width`, each with its name and title in the 12 mm below."""
    share = width / len(signatories)
    line = min(share - 8, 70)
    for number, signatory in enumerate(signatories):
        start = x + number * share + (share - line) / 2
        yield Box(start, y, line, 0.25)
        yield Text(signatory.name, start, y + 0.8, line, 5, 10, "bold centred")
        yield Text(signatory.title, start, y + 5.8, line, 6.2, _SIZE, "centred")


class _Flow:
    """Marks that run down the page, and on to the next."""

    def __init__(self, room: Room) -> None:
        self.pages: list[list[Mark]] = [[]]
        self.y = 0.0
        self._room = room

    def _turn_for(self, height: float) -> bool:
        if full := self.y + height > self._room.height:
            self.pages.append([])
            self.y = 0
        return full

    def title(self, title: str, subtitle: str) -> None:
        self.pages[-1].append(Logo(self._room.width - _LOGO_WIDTH, 0, _LOGO_WIDTH, _LOGO_HEIGHT, across=1))
        self.paragraph(title, 16, "bold", leaving=_LOGO_WIDTH + 2)
        self.paragraph(subtitle, _SIZE, leaving=_LOGO_WIDTH + 2)

    def paragraph(self, words: str, size: float, look: str = "", leaving: float = 0) -> None:
        width = self._room.width - leaving
        height = height_of(words, width, size, look == "bold")
        self.pages[-1].append(Text(words, 0, self.y, width, height, size, look))
        self.y += height

    def signatories(self, signatories: Sequence[Signatory]) -> None:
        self._turn_for(32)
        self.pages[-1] += lines_to_sign(signatories, 0, self.y + 20, self._room.width)

    def signatures(self, labels: Sequence[str]) -> None:
        self._turn_for(24)
        width, y = self._room.width / len(labels), self.y + 19
        for number, label in enumerate(labels):
            self.pages[-1].append(Box(number * width, y, width - 3, 0.2))
            self.pages[-1].append(Text(label, number * width, y + 0.6, width - 3, 4, 7))

    def listing(self, listing: ReportListing) -> None:
        self._turn_for(_ROOM_TO_BEGIN)
        for words, size, look in ((listing.heading, 11, "bold"), (listing.note, _SIZE, "")):
            if words:
                self.paragraph(words, size, look)
                self.y += 1
        scale = self._room.width / sum(column.width for column in listing.columns)
        widths = [column.width * scale for column in listing.columns]
        starts = list(accumulate(widths, initial=0))
        side, padding = (0.6, 1.6) if listing.ruled else (1, 1.1)
        places = [(x + side, width - 2 * side) for x, width in zip(starts, widths, strict=False)]
        self._head(listing.columns, places)
        looks = [_LOOKS[column.kind] for column in listing.columns]
        rows = [(row, looks) for row in listing.rows]
        if listing.total:
            rows.append((listing.total, [f"{look} bold" for look in looks]))
        for row, looks in rows:
            cells = [
                ("" if cell is None or look == "tick" else str(cell), x, width, look)
                for cell, (x, width), look in zip(row, places, looks, strict=False)
            ]
            tallest = max(height_of(words, width, _SIZE, "bold" in look) for words, _x, width, look in cells)
            height = min(tallest, self._room.height / 2) + 2 * padding
            if self._turn_for(height):
                self._head(listing.columns, places)
            marks, y = self.pages[-1], self.y
            for cell, (words, x, width, look) in zip(row, cells, strict=False):
                if look == "tick":
                    marks.append(
                        Box(x + width / 2 - 1.5, y + height / 2 - 1.5, 3, 3, 0 if cell else None, 0.25)
                    )
                elif words:
                    marks.append(Text(words, x, y, width, height, _SIZE, look))
            if listing.ruled:
                marks += (Box(x, y, 0.15, height, _GREY) for x in starts)
            self.y += height
            marks.append(Box(0, self.y, self._room.width, 0.15, _GREY))

    def _head(self, columns: Sequence[ReportColumn], places: Sequence[tuple[float, float]]) -> None:
        labels = []
        for column, (x, width) in zip(columns, places, strict=True):
            size, look = fit_words(column.label, width, 7.5), "centred" * (column.kind in ("figure", "tick"))
            height = height_of(column.label, width, size, True)
            labels.append(Text(column.label, x, 0, width, height, size, f"{look} bold bottom"))
        if any(label.words for label in labels):
            self.y += max(label.height for label in labels) + 2
            self.pages[-1] += (label._replace(y=self.y - 1 - label.height) for label in labels)
        self.pages[-1].append(Box(0, self.y, self._room.width, 0.4))
        self.y += 0.4
