"""How far each of an event's competitions has come."""

from msgspec import Struct
from sqlalchemy import func, select

from engine.words import _, listed, ngettext
from tourney.competition.draws.due import due
from tourney.competition.draws.editing import late_names
from tourney.competition.draws.stages import drawn_stages
from tourney.competition.matches.tables import Match
from tourney.competition.standings.categories import by_category
from tourney.competition.standings.schemas import StageStandingsView, StandingView
from tourney.competition.standings.service import on_podium, overall, stage_standings
from tourney.entries.tables import Entry
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Event
from tourney.storage.memo import Memo
from tourney.storage.transaction import Tx

_NAMED = 5


class _Counted(Struct, frozen=True):
    entries: int
    has_begun: bool
    step: str
    round: int
    needs_playoff: bool
    late: list[str]
    podium: list[StandingView]
    category_winners: list[tuple[str, list[str]]]


class CompetitionProgress(Struct, frozen=True):
    competition: Competition
    entries: int
    is_drawn: bool
    is_bracket: bool
    """Whether its latest stage is shown as a tree."""
    has_begun: bool
    is_over: bool
    due: str
    """What the organizer must do about its draw, if anything."""
    podium: list[StandingView]
    category_winners: list[tuple[str, list[str]]]


def progress_of(tx: Tx, event: Event) -> list[CompetitionProgress]:
    counted, progress = _counted(tx, event), []
    for competition in event.competitions:
        if one := counted.get(competition.id):
            drawn = drawn_stages(competition)
            progress.append(
                CompetitionProgress(
                    competition=competition,
                    entries=one.entries,
                    is_drawn=bool(drawn),
                    is_bracket=bool(drawn) and format_of(drawn[-1]).bracket,
                    has_begun=one.has_begun,
                    is_over=one.step == "complete",
                    due=_in_words(competition.name, one),
                    podium=one.podium,
                    category_winners=one.category_winners,
                )
            )
    return progress


def _count(tx: Tx, event: Event) -> dict[str, _Counted]:
    accepted = select(Entry.competition_id, func.count()).group_by(Entry.competition_id)
    entries = dict(tx.execute(accepted.where(Entry.event_id == event.id, Entry.status == "accepted")).all())
    touched = Match.table_id.is_not(None) | Match.has_started
    begun = set(
        tx.scalars(select(Match.competition_id).where(Match.event_id == event.id, touched).distinct())
    )
    counted = {}
    for one in event.competitions:
        step = due(tx, one)
        is_over = step.step == "complete"
        podium = on_podium(overall(tx, one)) if is_over else []
        counted[one.id] = _Counted(
            entries=entries.get(one.id, 0),
            has_begun=is_over or one.id in begun,
            step=step.step,
            round=step.round,
            needs_playoff=bool(step.level),
            late=late_names(tx, one),
            podium=podium,
            category_winners=[
                (category.name, names)
                for category in (by_category(tx, one) if is_over else ())
                if (names := [row.name for row in on_podium(category.items, 1)])
            ],
        )
    return counted


def _in_words(name: str, due: _Counted) -> str:
    if due.needs_playoff:
        return _(
            "%(name)s: entries are level, and it decides who goes on. Record a play-off or a lot.", name=name
        )
    if due.late:
        what = ngettext(
            "%(num)s entry is not in the draw: %(names)s.",
            "%(num)s entries are not in the draw: %(names)s.",
            len(due.late),
            names=listed(due.late[:_NAMED]) + "…" * (len(due.late) > _NAMED),
        )
        return _("%(where)s: %(what)s", where=name, what=what)
    if due.step != "draw":
        return ""
    if due.round > 1:
        return _("%(name)s: round %(round)s is ready to be drawn.", name=name, round=due.round)
    return _("%(name)s: the next stage is ready to be drawn.", name=name)


def _tables(tx: Tx, event: Event) -> dict[str, StageStandingsView]:
    latest = [drawn[-1] for competition in event.competitions if (drawn := drawn_stages(competition))]
    return {
        stage.competition_id: stage_standings(tx, stage) for stage in latest if not format_of(stage).bracket
    }


_counted = Memo(_count, translated=True)
standings_of = Memo(_tables, translated=True)
"""By competition, for those whose latest stage is not a bracket."""
