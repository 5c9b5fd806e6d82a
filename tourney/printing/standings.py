"""Standings and cross tables on paper, and the certificates that follow from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.formats import Meeting
from engine.refusals import NotNow
from engine.words import N_, _
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Stage
from tourney.printing.choices import Choices
from tourney.printing.listings import Column, Listing, Report
from tourney.printing.printout import Leaf, Printout
from tourney.printing.schedule import chosen_stages, stage_title
from tourney.printing.signs import where_and_when
from tourney.spreadsheets import Cell
from tourney.standings.schemas import GroupTable, Row, StageTables
from tourney.standings.service import is_over, overall, stage_tables
from tourney.transaction import Tx

OPPONENTS_ACROSS = 12

_PLACES = {
    1: N_("Champion in %(competition)s"),
    2: N_("Runner-up in %(competition)s"),
    3: N_("Third place in %(competition)s"),
}
_LEFT = {"withdrawn": N_("%(name)s (withdrawn)"), "disqualified": N_("%(name)s (disqualified)")}


@dataclass(frozen=True)
class Award:
    name: str
    team: str
    achievement: str
    where_and_when: str


def _leagues(tx: Tx, competition: Competition, choices: Choices) -> list[tuple[Stage, StageTables]]:
    stages = [
        one for one in chosen_stages(competition, choices) if one.drawn_at and not format_of(one).bracket
    ]
    return [(stage, stage_tables(tx, stage, choices.round or None)) for stage in stages]


def _name(row: Row) -> str:
    return _(_LEFT[row.status], name=row.name) if row.status in _LEFT else row.name


def _figures(row: Row, columns: Mapping[str, str]) -> list[Cell]:
    figures = [row[key] for key in columns]
    return [int(figure) if figure is not None and figure == int(figure) else figure for figure in figures]


def _subtitle(stage: Stage, choices: Choices) -> str:
    if choices.round:
        return _("%(stage)s, after round %(round)s", stage=stage_title(stage), round=choices.round)
    return stage_title(stage)


def standings(tx: Tx, competition: Competition, choices: Choices) -> Printout:
    """Each league stage's tables, after the overall places unless those would say the same."""
    leagues = _leagues(tx, competition, choices)
    reports = [
        Report(
            _("Standings"),
            _subtitle(stage, choices),
            [_table(group, tables.columns) for group in tables.groups],
        )
        for stage, tables in leagues
    ]
    if not leagues or (len(competition.stages) > 1 and not choices.stage and not choices.round):
        columns = [Column(_("Place"), 1, "figure"), Column(_("Name"), 5, "name"), Column(_("Players"), 6)]
        rows: list[list[Cell]] = [
            [row.rank, _name(row), _(", ").join(row.players)] for row in overall(tx, competition)
        ]
        title = _("Final places") if is_over(tx, competition) else _("Places so far")
        reports.insert(
            0, Report(title, competition.name, [Listing(columns, rows)], _("The draw has not been made yet."))
        )
    return Printout.of(tx, competition.event, _("Standings"), [Leaf("report", report) for report in reports])


def _table(group: GroupTable, figures: Mapping[str, str]) -> Listing:
    columns = [Column(_("Rank"), 1, "figure"), Column(_("Name"), 5, "name")]
    columns += [Column(label, max(1.1, len(label) / 5.5), "figure") for label in figures.values()]
    return Listing(
        columns, [[row.rank, _name(row), *_figures(row, figures)] for row in group.rows], group.name
    )


def cross_tables(tx: Tx, competition: Competition, choices: Choices) -> Printout:
    reports = [
        Report(_("Cross tables"), _subtitle(stage, choices), listings)
        for stage, tables in _leagues(tx, competition, choices)
        if (listings := [listing for group in tables.groups for listing in _cross(group)])
    ]
    none = Report(
        _("Cross tables"), competition.name, [], _("There is no round robin of up to 32 entries to show.")
    )
    return Printout.of(
        tx, competition.event, _("Cross tables"), [Leaf("report", one) for one in reports or [none]]
    )


def _cross(group: GroupTable) -> list[Listing]:
    """A wide table continues below itself, so that the scores stay large enough to read."""
    listings = []
    for start in range(0, len(group.cross or ()), OPPONENTS_ACROSS):
        across = range(start, min(start + OPPONENTS_ACROSS, len(group.rows)))
        columns = [Column("", 0.6, "figure"), Column(_("Name"), 4, "name")]
        columns += [*(Column(str(n + 1), 1.2, "figure") for n in across), Column(_("Points"), 1.2, "figure")]
        rows: list[list[Cell]] = [
            [
                own + 1,
                _name(row),
                *("×" if n == own else _met(met[n]) for n in across),
                *_figures(row, {"points": ""}),
            ]
            for own, (row, met) in enumerate(zip(group.rows, group.cross or (), strict=True))
        ]
        listings.append(Listing(columns, rows, group.name, ruled=True))
    return listings


def _met(meetings: Sequence[Meeting]) -> str:
    return " ".join(f"{meeting.scored}-{meeting.conceded}" for meeting in meetings)


def exported(tx: Tx, competition: Competition, choices: Choices) -> Listing:
    """The overall places, which have no stage, and then each league stage's tables."""
    leagues = _leagues(tx, competition, choices)
    figures = {key: label for _stage, tables in leagues for key, label in tables.columns.items()}

    def cells(stage: int | None, group: str, row: Row) -> list[Cell]:
        return [stage, group, row.rank, row.name, _(", ").join(row.players), *_figures(row, figures)]

    rows = [
        cells(stage.number, group.name, row)
        for stage, tables in leagues
        for group in tables.groups
        for row in group.rows
    ]
    if not leagues or (len(competition.stages) > 1 and not choices.stage and not choices.round):
        rows[:0] = [cells(None, "", row) for row in overall(tx, competition)]
    labels = [_("Stage"), _("Group"), _("Rank"), _("Entry"), _("Players"), *figures.values()]
    return Listing([Column(label) for label in labels], rows)


def certificates(tx: Tx, competition: Competition, choices: Choices) -> Printout:
    """One for each player. A place is named only once the competition is over."""
    event, over = competition.event, is_over(tx, competition)
    leaves = []
    for row in overall(tx, competition):
        placed = over and row.rank <= (choices.places or len(_PLACES))
        if row.status == "disqualified" or not (placed or (not choices.places and row.status == "accepted")):
            continue
        words = (
            _PLACES.get(row.rank, N_("Place %(place)s in %(competition)s"))
            if placed
            else N_("For taking part in %(competition)s")
        )
        achievement = _(words, competition=competition.name, place=row.rank)
        heading = _("Certificate of Merit") if placed else _("Certificate of Participation")
        for player in row.players:
            team = "" if row.name == player else row.name
            leaves.append(
                Leaf("certificate", Award(player, team, achievement, where_and_when(event)), heading)
            )
    if not leaves:
        raise NotNow(
            _(
                "There are no places to certify until the competition is over. Certificates for everyone "
                "can be printed once it is drawn."
            )
        )
    return Printout.of(tx, event, _("Certificates"), leaves, landscape=True)
