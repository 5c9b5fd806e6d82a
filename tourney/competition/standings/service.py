"""Standings are never stored: they are worked out from the results whenever they are asked for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import structs
from msgspec.structs import replace
from sqlalchemy import select

from engine import formats
from engine.formats import Standing, cross_table, final_places, group_name, never_came, separation
from engine.refusals import Impossible
from engine.words import _
from tourney.competition.draws import stages
from tourney.competition.draws.due import due
from tourney.competition.standings.rubbers import in_rubbers, rubbers_by_tie
from tourney.competition.standings.schemas import (
    NAMED_FIGURES,
    GroupStandingsView,
    StageStandingsView,
    StandingsView,
    StandingView,
)
from tourney.entries.tables import Entry, Member, Player, Status
from tourney.events.stages import format_of, tie_of
from tourney.events.tables import Competition, Published, Stage
from tourney.storage.memo import Memo
from tourney.storage.transaction import Tx, details_topic

LARGEST_CROSS_TABLE = 32
PODIUM = 3


class _Named(NamedTuple):
    name: str
    status: Status
    players: list[str]


def standings(tx: Tx, competition: Competition, stage: int | None, as_of: int | None) -> StandingsView:
    """Overall places, or one stage's table. A round without a stage is one of the latest stage."""
    drawn = stages.drawn_stages(competition)
    if stage is None and as_of is None:
        rows = overall(tx, competition)
    else:
        chosen = numbered(competition, stage or max(1, len(drawn)))
        rows = [row for group in stage_standings(tx, chosen, as_of).groups for row in group.rows]
    return StandingsView(rows, is_over(tx, competition))


def numbered(competition: Competition, number: int) -> Stage:
    if number > len(competition.stages):
        message = _(
            "%(name)s has no stage %(number)s. The last is stage %(last)s.",
            name=competition.name,
            number=number,
            last=len(competition.stages),
        )
        raise Impossible(message, "stage")
    return competition.stages[number - 1]


def is_over(tx: Tx, competition: Competition) -> bool:
    return due(tx, competition).step == "complete"


def overall(tx: Tx, competition: Competition) -> list[StandingView]:
    """Every drawn entry, by the last stage it reached and its rank there."""
    if competition.keeps_its_table:
        return _as_published(tx, competition)
    played = [(format_of(stage), stages.load(tx, stage)) for stage in stages.drawn_stages(competition)]
    places = final_places(played)
    if len(played) > 1 or any(place.group for place in places):
        # These rows come from several tables, so no tie-break put one below the next.
        places = [replace(place, separated_by=None, among_level=None) for place in places]
    rows, absent = _rows(places, _names(tx, competition)), never_came([stage for _format, stage in played])
    for row in rows:
        row.never_came = row.entry in absent
    return rows


def _as_published(tx: Tx, competition: Competition) -> list[StandingView]:
    names = _names(tx, competition)
    return [
        StandingView(rank=rank, **names[row.entry]._asdict(), **structs.asdict(row))
        for rank, row in enumerate(competition.published or (), 1)
    ]


def on_podium(rows: Sequence[StandingView], places: int = PODIUM) -> list[StandingView]:
    """Who gets a prize, wherever that is shown or printed. A place may be shared."""
    return [row for row in rows if row.rank <= places and row.may_have_prize]


def stage_standings(tx: Tx, stage: Stage, as_of: int | None = None) -> StageStandingsView:
    """A table for each group, counting only the rounds up to `as_of`. None before the draw."""
    format, played, names = format_of(stage), stages.load(tx, stage), _names(tx, stage.competition)
    later = stages.stage_after(stage)
    onward = stages.draw_of(tx, later) if later else None
    went_on = {entrant.id for entrant in onward.entrants} if onward else set()
    groups = []
    table = format.standings(played, as_of) if stage.drawn_at else []
    columns = dict(format.columns())
    if columns and as_of is None and stage.competition.keeps_its_table:
        rows = _as_published(tx, stage.competition)
        columns = {key: label for key, label in columns.items() if key in Published.__struct_fields__}
        cross = (
            cross_table(played, [row.entry for row in rows])
            if format.all_meet and len(rows) <= LARGEST_CROSS_TABLE
            else None
        )
        return StageStandingsView(
            stage.number, played.last_round, columns, None, [GroupStandingsView(0, "", rows, None, cross)]
        )
    rubbers = rubbers_by_tie(tx, stage, tie, played, as_of) if columns and (tie := tie_of(stage)) else None
    if rubbers is not None:
        columns["rubbers"] = _("Rubbers won")
        won = {row.entry: sum(rubbers[row.entry].values()) for row in table}
        table = [replace(row, figures={**row.figures, "rubbers": won[row.entry]}) for row in table]
    for group, members in groupby(table, lambda row: row.group):
        rows = _rows(list(members), names)
        still_in = [number for number, row in enumerate(rows, 1) if row.entry not in played.out]
        line = max(still_in[: format.qualify or 0], default=None)
        if onward and as_of is None:
            for row in rows:
                row.goes_on = row.entry in went_on
            line = line and max((number for number, row in enumerate(rows, 1) if row.goes_on), default=None)
        is_crossed = format.all_meet and len(rows) <= LARGEST_CROSS_TABLE
        cross = cross_table(played, [row.entry for row in rows], as_of) if is_crossed else None
        if cross and rubbers is not None:
            cross = [in_rubbers(row.entry, line, rubbers) for row, line in zip(rows, cross, strict=True)]
        notes = _left_early(played, rows) if format.all_meet and played.out else []
        groups.append(GroupStandingsView(group, group_name(group) if group else "", rows, line, cross, notes))
    return StageStandingsView(stage.number, played.last_round, columns, format.qualify, groups)


def _left_early(played: formats.Stage, rows: Sequence[StandingView]) -> list[str]:
    left = {seating.entries[side] for seating in played.seatings for side in seating.absent if seating.result}
    return [
        _(
            "%(name)s left early. So that all are treated alike, "
            "Net and Scored count every match against them as a walkover.",
            name=row.name,
        )
        for row in rows
        if row.entry in left
    ]


def _read_names(tx: Tx, competition: Competition) -> dict[str, _Named]:
    own = Entry.competition_id == competition.id
    players = defaultdict(list)
    members = select(Member.entry_id, Player.name).join(Member.player).join(Entry).where(own)
    for entry, name in tx.execute(members.order_by(Member.number)):
        players[entry].append(name)
    entries = tx.execute(select(Entry.id, Entry.name, Entry.status).where(own))
    return {entry: _Named(name, status, players[entry]) for entry, name, status in entries}


_names = Memo(_read_names, topic=details_topic)


def _rows(table: Sequence[Standing], names: Mapping[str, _Named]) -> list[StandingView]:
    rows = []
    for above, standing in zip([None, *table], table, strict=False):
        named = names[standing.entry]
        row = StandingView(
            entry=standing.entry,
            rank=standing.rank,
            name=named.name,
            players=named.players,
            status=named.status,
            group=standing.group or None,
        )
        for key, figure in standing.figures.items():
            if key in NAMED_FIGURES:
                setattr(row, key, figure)
            else:
                row.other_figures[key] = figure
        if above:
            row.separated_by = standing.separated_by
            row.separation = separation(above, standing, names[above.entry].name)
        rows.append(row)
    return rows
