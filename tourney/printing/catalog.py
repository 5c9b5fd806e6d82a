"""Every printout and export. Each gets a route in the API and one for the pages to link to."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tourney.access.guards import Guard, anyone, desk, organizers
from tourney.competition.matches.tables import Match
from tourney.events.tables import Competition, Event
from tourney.fees.tables import Payment
from tourney.printing import options
from tourney.printing.documents import (
    badges,
    brackets,
    certificates,
    entry_lists,
    money,
    pairings,
    rules,
    score_sheets,
    signs,
    slams,
    standings,
    start,
)
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import ReportListing
from tourney.printing.options import PrintOptions
from tourney.storage.columns import Row
from tourney.storage.transaction import Tx

R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Document(Generic[R]):
    file: str
    """Also the name of its route, as in `url("bracket.pdf", competition.id)`."""
    about: type[R]
    guard: Guard
    build: Callable[[Tx, R, PrintOptions], Printout | ReportListing]
    """Its docstring describes the route."""
    takes: Callable[..., Awaitable[PrintOptions]] = options.plain
    note: Callable[[Tx, str, PrintOptions], None] | None = None
    """Records, for the row with this id, that the staff have printed it."""
    title: Callable[[R], str] | None = None
    """What goes before `file` in the name that it is saved under."""


def _exports(
    name: str,
    about: type[R],
    build: Callable[[Tx, R, PrintOptions], ReportListing],
    takes: Callable[..., Awaitable[PrintOptions]] = options.nothing,
    title: Callable[[R], str] | None = None,
) -> list[Document[R]]:
    return [Document(f"{name}.{kind}", about, desk, build, takes, title=title) for kind in ("xlsx", "csv")]


DOCUMENTS: Sequence[Document[Any]] = (
    Document("bracket.pdf", Competition, anyone, brackets.bracket, options.for_bracket),
    Document("pairings-by-table.pdf", Competition, anyone, pairings.pairings_by_table, options.by_round),
    Document("pairings-by-name.pdf", Competition, anyone, pairings.pairings_by_name, options.by_round),
    Document("standings.pdf", Competition, anyone, standings.standings, options.by_round),
    Document("cross-tables.pdf", Competition, anyone, standings.cross_tables, options.by_round),
    Document("rules.pdf", Competition, anyone, rules.rules),
    Document("entries.pdf", Competition, desk, entry_lists.entry_list),
    Document("check-in.pdf", Competition, desk, entry_lists.check_in_list),
    Document("private-links.pdf", Competition, desk, signs.private_links, note=signs.note_links),
    Document("certificates.pdf", Competition, desk, certificates.certificates, options.for_certificates),
    Document(
        "score-sheets.pdf",
        Competition,
        desk,
        score_sheets.score_sheets,
        options.for_sheets,
        score_sheets.note_sheets,
    ),
    Document("start.pdf", Competition, organizers, start.start, note=start.note_start),
    Document("sheet.pdf", Match, anyone, score_sheets.match_sheet, note=score_sheets.note_match_sheet),
    Document("poster.pdf", Event, desk, signs.poster, note=signs.note_address),
    Document("table-cards.pdf", Event, desk, signs.table_cards, note=signs.note_address),
    Document("slips.pdf", Event, organizers, signs.slips, note=signs.note_address),
    Document("badges.pdf", Event, desk, badges.badges),
    Document("slams.pdf", Event, desk, slams.slam_list),
    Document("cash-up.pdf", Event, desk, money.cash_up),
    Document("receipt.pdf", Payment, desk, money.receipt),
    *_exports("entries", Competition, entry_lists.exported, title=lambda competition: competition.name),
    *_exports("results", Competition, pairings.results, options.for_export),
    *_exports("standings", Competition, standings.exported, options.for_export),
    *_exports("fees", Event, money.fees),
    *_exports("payments", Event, money.payments),
)
