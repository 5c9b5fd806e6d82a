"""The matches that a printout is about, and when to report for them."""

from collections.abc import Sequence

from engine.words import _
from tourney.events.tables import Competition, Event, Stage
from tourney.floor.outlook import expected_starts
from tourney.matches.queries import WITH_ENTRIES, in_order
from tourney.matches.tables import Match
from tourney.printing.choices import Choices
from tourney.transaction import Tx
from tourney.web.templates import day, time_at


def chosen_matches(tx: Tx, competition: Competition, choices: Choices) -> Sequence[Match]:
    query = in_order(competition.id).where(Match.status != "void")
    if choices.stage:
        query = query.where(Stage.number == choices.stage)
    if choices.round:
        query = query.where(Match.round == choices.round)
    return tx.scalars(query.options(*WITH_ENTRIES)).all()


def chosen_stages(competition: Competition, choices: Choices) -> list[Stage]:
    return [stage for stage in competition.stages if choices.stage in (0, stage.number)]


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
        self._expected = expected_starts(tx, event) if to_call else {}

    def start(self, match: Match, *, dated: bool = False) -> str:
        """When it began or was called, or else when it is expected to."""
        known = match.started_at or match.called_at or match.finished_at
        moment = known or self._expected.get(match.id)
        if moment is None:
            return ""
        date, time = day(moment, self._zone), time_at(moment, self._zone)
        time = time if known else _("about %(time)s", time=time)
        return _("%(day)s, %(time)s", day=date, time=time) if dated or date != self._today else time
