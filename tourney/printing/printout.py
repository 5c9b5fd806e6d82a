"""A document before it is rendered. It holds plain values only, since it is sent to a worker process."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Self

from tourney.events.tables import Event
from tourney.printing.reports import Report
from tourney.storage.transaction import Tx
from tourney.web.assets import static
from tourney.web.templates import day_and_time


@dataclass(frozen=True)
class Leaf:
    """Something that starts on a new page, drawn by the macro `page` of `printing/paper/TEMPLATE.html`."""

    template: str
    content: object
    form: Hashable | None = None
    """What the macro `form` draws beneath it. Equal forms are rendered once, and such a leaf is one page."""


@dataclass(frozen=True, kw_only=True)
class Printout:
    title: str
    event: str
    printed: str
    paper: str
    leaves: Sequence[Leaf]
    landscape: bool = False
    script: str = ""
    """The address of what prints it in a browser. The worker has no routes to ask."""

    @classmethod
    def of(cls, tx: Tx, event: Event, title: str, leaves: Sequence[Leaf], *, landscape: bool = False) -> Self:
        printed = day_and_time(tx.now, event.timezone)
        return cls(
            title=title,
            event=event.name,
            printed=printed,
            paper=event.paper,
            leaves=leaves,
            landscape=landscape,
            script=static("printing/print.js"),
        )

    @classmethod
    def of_report(cls, tx: Tx, event: Event, report: Report) -> Self:
        return cls.of(tx, event, report.title, [Leaf("report", report)])
