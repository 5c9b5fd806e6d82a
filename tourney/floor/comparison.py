"""Which formats fit: "23 teams, 2 tables, done by 16:00"."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from engine.floor import Floor
from engine.formats import Format, make_format, plans_for
from engine.words import _, ngettext
from tourney.events.stages import format_of
from tourney.events.tables import Competition
from tourney.floor.schemas import ForecastQuestion
from tourney.floor.survey import Survey
from tourney.floor.trials import Candidate, Trial, try_out
from tourney.transaction import Tx
from tourney.web.site import Site

USUAL_FIELD = 16
USUAL_START = time(9)


class Comparison(Struct, frozen=True):
    """Each plan as if the competition had these tables to itself, within the event's playing hours."""

    entries: int
    tables: int
    start: datetime
    done_by: datetime | None
    items: list[Trial]


async def compare(site: Site, competition_id: str, question: ForecastQuestion) -> Comparison:
    floor, entries, candidates, done_by = await site.db.read(_set_up, competition_id, question)
    trials = await site.workers.run("forecast", try_out, floor, entries, candidates, done_by)
    return Comparison(entries, len(floor.tables), floor.opens() or floor.now, done_by, trials)


def _set_up(
    tx: Tx, competition_id: str, question: ForecastQuestion
) -> tuple[Floor, int, list[Candidate], datetime | None]:
    competition = tx.find(Competition, competition_id)
    event, zone = competition.event, ZoneInfo(competition.event.timezone)
    survey = Survey(tx, event)
    entered = len(survey.field(competition))
    entries = question.entries or (entered if entered >= 2 else USUAL_FIELD)
    tables = question.tables or max(1, len(survey.bare.in_use()))
    start = (survey.bare.opens() or tx.now).astimezone(zone)
    if not survey.bare.hours and event.starts_on and event.starts_on > start.date():
        start = datetime.combine(event.starts_on, USUAL_START, zone)
    if question.start:
        start = datetime.combine(start.date(), time.fromisoformat(question.start), zone)
    done_by = max((end for _start, end in survey.bare.hours if end > start), default=None)
    if question.done_by:
        last_day = max([start.date(), *(day.date for day in survey.settings.days)])
        done_by = datetime.combine(last_day, time.fromisoformat(question.done_by), zone)
        done_by += timedelta(days=done_by <= start)
    floor = replace(survey.bare, now=start, tables=[str(n) for n in range(tables)], last_finish={}, visits={})
    return floor, entries, list(_candidates(survey, competition, entries)), done_by


def _candidates(survey: Survey, competition: Competition, entries: int) -> Iterator[Candidate]:
    planned = [format_of(stage) for stage in competition.stages]
    others = list(_at_tables_of_four(entries) if planned[0].sides > 2 else _two_sided(entries))
    name = next((name for name, formats in others if formats == planned), None)
    name = name or _(", then ").join(_(format.label) for format in planned)
    yield Candidate(name, [survey.outlines[stage.id] for stage in competition.stages], is_planned=True)
    for name, formats in others:
        if formats != planned:
            outlines = (survey.outline(competition.stages[0], format) for format in formats)
            yield Candidate(name, [replace(one, number=number) for number, one in enumerate(outlines, 1)])


def _at_tables_of_four(entries: int) -> Iterator[tuple[str, list[Format]]]:
    for plan in plans_for(make_format("heats"), entries, 1):
        tables = _(", then ").join(str(len(sizes)) for sizes in plan.rounds)
        if plan.options.get("wildcard"):
            name = _("Heats with a wildcard (tables: %(tables)s)", tables=tables)
        elif plan.options.get("byes"):
            name = _("Heats with byes (tables: %(tables)s)", tables=tables)
        else:
            name = _("Heats (tables: %(tables)s)", tables=tables)
        yield name, [plan.format]
    for rounds in (3, 5):
        name = ngettext("League of %(num)s round", "League of %(num)s rounds", rounds)
        yield name, [make_format("league", {"rounds": rounds})]
    if entries > 4:
        league = make_format("league", {"rounds": 3, "qualify": 4})
        yield _("League of 3 rounds, then a final"), [league, make_format("heats")]


def _two_sided(entries: int) -> Iterator[tuple[str, list[Format]]]:
    for key in ("knockout", "double_elimination", "round_robin"):
        yield _(make_format(key).label), [make_format(key)]
    fewest = (entries - 1).bit_length()
    for rounds in (fewest, fewest + 2):
        if rounds < entries:
            name = ngettext("Swiss of %(num)s round", "Swiss of %(num)s rounds", rounds)
            yield name, [make_format("swiss", {} if rounds == fewest else {"rounds": rounds})]
    if 8 <= entries <= 1024:
        groups = make_format("round_robin", {"groups": entries // 4, "qualify": 2})
        name = _("%(groups)s groups, then a knockout of their top two", groups=entries // 4)
        yield name, [groups, make_format("knockout")]
