"""How far each of an event's competitions has come."""

from msgspec import Struct
from sqlalchemy import func, select

from engine.words import _
from tourney.draws.due import due
from tourney.draws.stages import drawn_stages
from tourney.entries.tables import Entry
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Event
from tourney.floor.memo import Memo
from tourney.matches.tables import Match
from tourney.standings.schemas import Row, StageTables
from tourney.standings.service import on_podium, overall, stage_tables
from tourney.transaction import Tx


class _Counted(Struct, frozen=True):
    entries: int
    has_begun: bool
    step: str
    round: int
    podium: list[Row]


class Progress(Struct, frozen=True):
    competition: Competition
    entries: int
    is_drawn: bool
    is_bracket: bool
    """Whether its latest stage is shown as a tree."""
    has_begun: bool
    is_over: bool
    due: str
    """What the organizer must do before play can go on, if anything."""
    podium: list[Row]


def progress_of(tx: Tx, event: Event) -> list[Progress]:
    counted, progress = _counted(tx, event), []
    for competition in event.competitions:
        if one := counted.get(competition.id):
            drawn = drawn_stages(competition)
            is_bracket = bool(drawn) and format_of(drawn[-1]).bracket
            state = (one.has_begun, one.step == "complete", _in_words(competition.name, one), one.podium)
            progress.append(Progress(competition, one.entries, bool(drawn), is_bracket, *state))
    return progress


def _count(tx: Tx, event: Event) -> dict[str, _Counted]:
    accepted = select(Entry.competition_id, func.count()).group_by(Entry.competition_id)
    entries = dict(tx.execute(accepted.where(Entry.event_id == event.id, Entry.status == "accepted")).all())
    touched = Match.table_id.is_not(None) | (Match.seq > 0) | (Match.result_version > 0)
    begun = set(
        tx.scalars(select(Match.competition_id).where(Match.event_id == event.id, touched).distinct())
    )
    counted = {}
    for one in event.competitions:
        step = due(tx, one)
        is_over = step.step == "complete"
        podium = on_podium(overall(tx, one)) if is_over else []
        counted[one.id] = _Counted(
            entries.get(one.id, 0), is_over or one.id in begun, step.step, step.round, podium
        )
    return counted


def _in_words(name: str, due: _Counted) -> str:
    if due.step == "tie":
        return _("%(name)s: entries are level for the last place. Record a play-off or a lot.", name=name)
    if due.step != "draw":
        return ""
    if due.round > 1:
        return _("%(name)s: round %(round)s is ready to be drawn.", name=name, round=due.round)
    return _("%(name)s: the next stage is ready to be drawn.", name=name)


def _tables(tx: Tx, event: Event) -> dict[str, StageTables]:
    latest = [drawn[-1] for competition in event.competitions if (drawn := drawn_stages(competition))]
    return {stage.competition_id: stage_tables(tx, stage) for stage in latest if not format_of(stage).bracket}


_counted = Memo(_count)
standings_of = Memo(_tables, translated=True)
"""By competition, for those whose latest stage is not a bracket."""
