"""A season's table on paper and as a spreadsheet."""

from typing import Literal

from engine.words import _
from tourney.events.tables import Event
from tourney.printing.delivery import PUBLIC_WORKER, paper_reply
from tourney.printing.layout.pdf import render
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import Report, ReportColumn, ReportListing
from tourney.seasons.schemas import SeasonResultView, SeasonTableView
from tourney.seasons.service import SEASONS
from tourney.seasons.table import table_of
from tourney.seasons.tables import Season
from tourney.storage.transaction import Tx, event_topic
from tourney.text.languages import language
from tourney.text.spreadsheets import MEDIA_TYPES, Cell, spreadsheet
from tourney.web.assets import static
from tourney.web.live.cache import Rendered, key_of
from tourney.web.responses import Reply
from tourney.web.templates import day_and_time
from tourney.web.visit import Visit

Kind = Literal["pdf", "xlsx", "csv"]
_MOST_EVENTS_ON_PAPER = 16


def _number(points: float) -> float | int:
    return int(points) if points == int(points) else points


def _cell(result: SeasonResultView | None) -> Cell:
    if result is None:
        return None
    return f"({_number(result.points)})" if result.dropped else _number(result.points)


def _listing(table: SeasonTableView, *, on_paper: bool) -> ReportListing:
    events = [] if on_paper and len(table.events) > _MOST_EVENTS_ON_PAPER else table.events
    labels = [str(number) if on_paper else event.name for number, event in enumerate(events, 1)]
    columns = [
        ReportColumn(_("Rank"), 1, "figure"),
        ReportColumn(_("Name"), 5, "name"),
        ReportColumn(_("Club"), 4),
    ]
    columns += [ReportColumn(label, 1.4, "figure") for label in (_("Total"), *labels)]
    rows: list[list[Cell]] = [
        [
            row.rank,
            " & ".join(one.name for one in row.players),
            ", ".join(dict.fromkeys(one.club for one in row.players if one.club)),
            _number(row.total),
            *(_cell(row.results.get(event.competition)) for event in events),
        ]
        for row in table.items
    ]
    drops = events and any(result.dropped for row in table.items for result in row.results.values())
    return ReportListing(columns, rows, note=_("Results in brackets are dropped.") if drops else "")


def _printout(tx: Tx, season: Season, table: SeasonTableView) -> Printout:
    figures = [
        ReportColumn("", 1, "figure"),
        ReportColumn(_("Name"), 9, "name"),
        ReportColumn(_("Total"), 2, "figure"),
    ]
    listings = [
        _listing(table, on_paper=True),
        ReportListing(
            figures[:2], [[number, one.name] for number, one in enumerate(table.events, 1)], _("Events")
        ),
        *(
            ReportListing(figures, [[one.rank, one.name, _number(one.total)] for one in groups], title)
            for title, groups in ((_("Clubs"), table.clubs), (_("Nations"), table.nations))
        ),
    ]
    last = season.parts[-1].competition.event if season.parts else Event(timezone="UTC", paper="A4")
    report = Report(season.name, "", listings, _("No competition of this season is over yet."))
    printed = day_and_time(tx.now, last.timezone)
    return Printout(
        title=season.name,
        event=season.name,
        printed=printed,
        paper=last.paper,
        parts=[report],
        landscape=len(table.events) > 6,
        script=static("printing/print.js"),
    )


async def table_file(visit: Visit, season_id: str, kind: Kind) -> Reply:
    def read(tx: Tx) -> tuple[Printout, ReportListing, dict[str, int]]:
        season = tx.find(Season, season_id)
        table = table_of(tx, season)
        topics = [SEASONS, *(event_topic(part.competition.event_id) for part in season.parts)]
        return _printout(tx, season, table), _listing(table, on_paper=False), tx.versions(topics)

    async def make() -> Rendered:
        printout, listing, versions = await visit.db.read(read)
        if kind == "pdf":
            body = await visit.site.workers.run(PUBLIC_WORKER, render, printout)
        else:
            body = await visit.site.workers.run(
                PUBLIC_WORKER, spreadsheet, kind, [one.label for one in listing.columns], listing.rows
            )
        return Rendered.of(body, versions, visit.db.clock())

    made = await visit.site.cache.fetch(
        key_of(language().code, "season", season_id, kind), visit.db.clock(), make
    )
    return paper_reply(made.body, "application/pdf" if kind == "pdf" else MEDIA_TYPES[kind], f"season.{kind}")
