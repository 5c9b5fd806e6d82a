"""A document before it is rendered. It holds plain values only, since it is sent to a worker process."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from engine.words import _
from tourney.events.tables import Event
from tourney.printing.layout.marks import Logo, Mark, Part, Room, Text
from tourney.printing.layout.reports import Report
from tourney.printing.letterheads import letterhead_of
from tourney.printing.logos import size_of
from tourney.storage.transaction import Tx
from tourney.web.assets import static
from tourney.web.templates import day_and_time

TOP_MARGIN, BOTTOM_MARGIN = 10, 15
_SIZES = {"A4": (210, 297), "Letter": (215.9, 279.4)}


@dataclass(frozen=True, kw_only=True)
class Printout:
    title: str
    event: str
    printed: str
    paper: str
    parts: Sequence[Part]
    landscape: bool = False
    has_foot: bool = True
    logo: bytes | None = None
    script: str = ""
    """The address of what prints it in a browser. The worker has no routes to ask."""

    @classmethod
    def of(cls, tx: Tx, event: Event, title: str, parts: Sequence[Part], *, landscape: bool = False) -> Self:
        return cls(
            title=title,
            event=event.name,
            printed=day_and_time(tx.now, event.timezone),
            paper=event.paper,
            parts=parts,
            landscape=landscape,
            logo=letterhead_of(tx, event.id).logo,
            script=static("printing/print.js"),
        )

    @classmethod
    def of_report(cls, tx: Tx, event: Event, report: Report) -> Self:
        return cls.of(tx, event, report.title, [report])

    @property
    def size(self) -> tuple[float, float]:
        short, long = _SIZES[self.paper]
        return (long, short) if self.landscape else (short, long)

    @property
    def room(self) -> Room:
        return Room(255 if self.landscape else 190, self.size[1] - TOP_MARGIN - BOTTOM_MARGIN)

    def pages(self) -> list[list[Mark]]:
        pages = (page for part in self.parts for page in part.pages(self.room))
        return [self._finished(page, number) for number, page in enumerate(pages, 1)]

    def _finished(self, page: Sequence[Mark], number: int) -> list[Mark]:
        """With its foot, which has the logo if the page has no other place for it."""
        width, height = self.room
        marks: list[Mark] = [mark for mark in page if not isinstance(mark, Logo)]
        indent = 0.0
        if self.logo:
            size = size_of(self.logo)
            logos = [mark.fitted(*size) for mark in page if isinstance(mark, Logo)]
            if not logos:
                logos = [Logo(0, height + 1, 28, 8).fitted(*size)]
                indent = logos[0].width + 2
            marks += logos
        if not self.has_foot:
            return marks
        printed = _("Printed %(when)s", when=self.printed) + " · " + _("Page")
        return [
            *marks,
            Text(self.event, indent, height + 3, width - 75 - indent, 6, 7.5),
            Text(f"{printed} {number}", width - 70, height + 3, 70, 6, 7.5, "end"),
        ]
