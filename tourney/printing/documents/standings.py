"""Standings and cross tables on paper, and the standings as a spreadsheet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.formats import Meeting
from engine.words import N_, _
from tourney.competition.standings.categories import by_category
from tourney.competition.standings.schemas import GroupStandingsView, StageStandingsView, StandingView
from tourney.competition.standings.service import is_over, overall, stage_standings
from tourney.entries.service import entries_of
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Stage
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import Report, ReportColumn, ReportListing
from tourney.printing.letterheads import letterhead_of
from tourney.printing.options import PrintOptions
from tourney.printing.people import clubs_of, team_of
from tourney.printing.schedule import chosen_stages, stage_title
from tourney.storage.transaction import Tx
from tourney.text.spreadsheets import Cell

OPPONENTS_ACROSS = 12

_LEFT = {"withdrawn": N_("%(name)s (withdrawn)"), "disqualified": N_("%(name)s (disqualified)")}


def _tabled(
    tx: Tx, competition: Competition, options: PrintOptions
) -> list[tuple[Stage, StageStandingsView]]:
    """A bracket's own places are left to the overall ones, unless its stage or a round is asked for."""
    return [
        (stage, stage_standings(tx, stage, options.round))
        for stage in chosen_stages(tx, competition, options)
        if stage.drawn_at and (options.stage or options.round or not format_of(stage).bracket)
    ]


def _shows_overall(competition: Competition, options: PrintOptions) -> bool:
    """Not for a lone league, whose own table says the same."""
    first, *later = competition.stages
    return not (options.stage or options.round) and bool(later or format_of(first).bracket)


def _name(row: StandingView) -> str:
    return _(_LEFT[row.status], name=row.name) if row.status in _LEFT else row.name


def _figures(row: StandingView, columns: Mapping[str, str]) -> list[Cell]:
    figures = [row[key] for key in columns]
    return [int(figure) if figure is not None and figure == int(figure) else figure for figure in figures]


def _subtitle(stage: Stage, options: PrintOptions) -> str:
    if options.round:
        return _("%(stage)s, after round %(round)s", stage=stage_title(stage), round=options.round)
    return stage_title(stage)


def standings(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """The overall places and each league stage's tables, or one stage's as they stood after `round`."""
    undrawn = _("The draw has not been made yet.")
    entries = entries_of(tx, competition.id)
    clubs = {entry.id: clubs_of(entry.players) for entry in entries if clubs_of(entry.players) != entry.name}
    teams = {entry.id for entry in entries if team_of(entry)}

    def places(rows: Sequence[StandingView], heading: str = "") -> ReportListing:
        columns = [
            ReportColumn(_("Place"), 1, "figure"),
            ReportColumn(_("Name"), 5, "name"),
            ReportColumn(_("Players"), 6, optional=True),
            ReportColumn(_("Club"), 4, optional=True),
        ]
        cells: list[list[Cell]] = [
            [
                row.rank,
                _name(row),
                _(", ").join(row.players) if row.entry in teams else "",
                clubs.get(row.entry),
            ]
            for row in rows
        ]
        return ReportListing(columns, cells, heading)

    reports = [
        Report(
            _("Standings"),
            _subtitle(stage, options),
            [_table(group, tables.columns, clubs) for group in tables.groups],
        )
        for stage, tables in _tabled(tx, competition, options)
    ]
    if _shows_overall(competition, options):
        title = _("Final places") if is_over(tx, competition) else _("Places so far")
        reports.insert(0, Report(title, competition.name, [places(overall(tx, competition))], undrawn))
    if not (options.stage or options.round) and (categories := by_category(tx, competition)):
        listings = [places(one.items, one.name) for one in categories]
        reports.append(Report(_("By category"), competition.name, listings))
    reports = reports or [Report(_("Standings"), competition.name, [], undrawn)]
    signatories = letterhead_of(tx, competition.event_id).signatories
    if signatories and not (options.stage or options.round) and is_over(tx, competition):
        reports[0] = replace(reports[0], signatories=signatories)
    return Printout.of(tx, competition.event, _("Standings"), reports)


def _table(group: GroupStandingsView, figures: Mapping[str, str], clubs: Mapping[str, str]) -> ReportListing:
    columns = [
        ReportColumn(_("Rank"), 1, "figure"),
        ReportColumn(_("Name"), 5, "name"),
        ReportColumn(_("Club"), 3.5, optional=True),
    ]
    columns += [ReportColumn(label, max(1.1, len(label) / 5.5), "figure") for label in figures.values()]
    return ReportListing(
        columns,
        [[row.rank, _name(row), clubs.get(row.entry), *_figures(row, figures)] for row in group.rows],
        group.name,
        note=" ".join(group.notes),
    )


def cross_tables(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """Each round robin's results, everyone against everyone."""
    reports = [
        Report(_("Cross tables"), _subtitle(stage, options), listings)
        for stage, tables in _tabled(tx, competition, options)
        if (listings := [listing for group in tables.groups for listing in _cross(group)])
    ]
    none = Report(
        _("Cross tables"), competition.name, [], _("There is no round robin of up to 32 entries to show.")
    )
    return Printout.of(tx, competition.event, _("Cross tables"), reports or [none])


def _cross(group: GroupStandingsView) -> list[ReportListing]:
    """A wide table continues below itself, so that the scores stay large enough to read."""
    listings = []
    for start in range(0, len(group.cross or ()), OPPONENTS_ACROSS):
        across = range(start, min(start + OPPONENTS_ACROSS, len(group.rows)))
        columns = [ReportColumn("", 0.6, "figure"), ReportColumn(_("Name"), 4, "name")]
        columns += [
            *(ReportColumn(str(n + 1), 1.2, "figure") for n in across),
            ReportColumn(_("Points"), 1.2, "figure"),
        ]
        rows: list[list[Cell]] = [
            [
                own + 1,
                _name(row),
                *("×" if n == own else _met(met[n]) for n in across),
                *_figures(row, {"points": ""}),
            ]
            for own, (row, met) in enumerate(zip(group.rows, group.cross or (), strict=True))
        ]
        listings.append(ReportListing(columns, rows, group.name, ruled=True))
    return listings


def _met(meetings: Sequence[Meeting]) -> str:
    return " ".join(f"{meeting.scored}-{meeting.conceded}" for meeting in meetings)


def exported(tx: Tx, competition: Competition, options: PrintOptions) -> ReportListing:
    """The overall places, which have no stage, and then each league stage's tables."""
    tabled = _tabled(tx, competition, options)
    figures = {key: label for _stage, tables in tabled for key, label in tables.columns.items()}

    def cells(stage: int | None, group: str, row: StandingView) -> list[Cell]:
        return [stage, group, row.rank, row.name, _(", ").join(row.players), *_figures(row, figures)]

    rows = [
        cells(stage.number, group.name, row)
        for stage, tables in tabled
        for group in tables.groups
        for row in group.rows
    ]
    if _shows_overall(competition, options):
        rows[:0] = [cells(None, "", row) for row in overall(tx, competition)]
    labels = [_("Stage"), _("Group"), _("Rank"), _("Entry"), _("Players"), *figures.values()]
    return ReportListing.to_export(labels, rows)
