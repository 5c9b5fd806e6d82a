"""The matches that a printout is about, and when to report for them."""

from collections.abc import Sequence
from functools import cache
from zoneinfo import ZoneInfo

from sqlalchemy import Select, select

from engine.refusals import Impossible
from engine.words import _
from tourney.competition.matches.queries import WITH_ENTRIES, in_order
from tourney.competition.matches.tables import Match
from tourney.competition.standings.service import numbered
from tourney.events.tables import Competition, Event, Stage
from tourney.floor.forecasts.expected import expected_starts
from tourney.printing.options import PrintOptions
from tourney.storage.transaction import Tx
from tourney.web.templates import day, time_at


def chosen_stages(tx: Tx, competition: Competition, options: PrintOptions) -> Sequence[Stage]:
    """As in the standings, a round without a stage is one of the latest stage drawn."""
    if options.stage is None and options.round is None:
        return competition.stages
    drawn = sum(stage.drawn_at is not None for stage in competition.stages)
    stage = numbered(competition, options.stage or max(1, drawn))
    in_round = select(Match.id).filter_by(stage_id=stage.id, round=options.round).limit(1)
    if options.round and tx.scalar(in_round) is None:
        message = _(
            "Stage %(stage)s has no round %(round)s so far. Choose a round that has been drawn.",
            stage=stage.number,
            round=options.round,
        )
        raise Impossible(message, "round")
    return [stage]


def chosen_matches(
    tx: Tx, competition: Competition, options: PrintOptions, *, is_decided: bool | None = None
) -> Sequence[Match]:
    return tx.scalars(select_chosen(tx, competition, options, is_decided).options(*WITH_ENTRIES)).all()


def select_chosen(
    tx: Tx, competition: Competition, options: PrintOptions, is_decided: bool | None
) -> Select[Match]:
    stages = [stage.id for stage in chosen_stages(tx, competition, options)]
    query = in_order(competition.id).where(Match.status != "void", Match.stage_id.in_(stages))
    if options.round:
        query = query.where(Match.round == options.round)
    if is_decided is not None:
        query = query.where(Match.result.is_not(None) if is_decided else Match.result.is_(None))
    return query


def stage_title(stage: Stage) -> str:
    competition = stage.competition
    if len(competition.stages) == 1:
        return competition.name
    return _("%(competition)s, stage %(number)s", competition=competition.name, number=stage.number)


class Times:
    """Times as the venue reads them. The day is given only when it is not today."""

    def __init__(self, tx: Tx, event: Event, matches: Sequence[Match]) -> None:
        self._zone, self._today = event.timezone, day(tx.now, event.timezone)
        to_call = any(match.status in ("waiting", "ready") and not match.called_at for match in matches)
        self._day = cache(day)
        self._expected = expected_starts(tx, event) if to_call else {}

    def start(self, match: Match, *, dated: bool = False) -> str:
        """When it began or was called, or else when it is expected to."""
        known = match.started_at or match.called_at or match.finished_at
        moment = known or self._expected.get(match.id)
        if moment is None:
            return ""
        date, time = self._day(moment.astimezone(ZoneInfo(self._zone)).date()), time_at(moment, self._zone)
        time = time if known else _("about %(time)s", time=time)
        return _("%(day)s, %(time)s", day=date, time=time) if dated or date != self._today else time
