"""Rows of plain values, which can be printed or exported."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

from tourney.text.spreadsheets import Cell


@dataclass(frozen=True)
class ReportColumn:
    label: str
    width: float = 1
    """Its share of the page."""
    kind: Literal["text", "name", "figure", "tick"] = "text"


@dataclass(frozen=True)
class ReportListing:
    columns: Sequence[ReportColumn]
    rows: Sequence[Sequence[Cell]]
    heading: str = ""
    total: Sequence[Cell] = ()
    ruled: bool = False
    """With lines between the columns too."""

    @classmethod
    def to_export(cls, labels: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Self:
        return cls([ReportColumn(label) for label in labels], rows)


@dataclass(frozen=True)
class Report:
    """Listings that follow one another under one title. `empty` is said when they have no rows."""

    title: str
    subtitle: str
    listings: Sequence[ReportListing]
    empty: str = ""
    signatures: Sequence[str] = ()
