"""Which formats fit: "23 teams, 2 tables, done by 16:00"."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from engine.floor import Floor
from engine.formats import FORMATS, Format, make_format, plans_for
from engine.words import _, ngettext
from tourney.events.stages import format_of
from tourney.events.tables import Competition
from tourney.floor.forecasts.trials import Candidate, FormatForecastView, try_out
from tourney.floor.reader import FloorReader
from tourney.floor.schemas import ForecastQuestion
from tourney.storage.transaction import Tx
from tourney.web.site import Site

USUAL_FIELD = 16
USUAL_START = time(9)
_MORE_ROUNDS = 2


class FormatComparisonView(Struct, frozen=True):
    """Each format as if the competition had these tables to itself, within the event's playing hours."""

    entries: int
    tables: int
    start: datetime
    done_by: datetime | None
    items: list[FormatForecastView]


async def compare(site: Site, competition_id: str, question: ForecastQuestion) -> FormatComparisonView:
    floor, entries, candidates, done_by = await site.db.read(_set_up, competition_id, question)
    trials = await site.workers.run("forecast", try_out, floor, entries, candidates, done_by)
    return FormatComparisonView(entries, len(floor.tables), floor.opens() or floor.now, done_by, trials)


def _set_up(
    tx: Tx, competition_id: str, question: ForecastQuestion
) -> tuple[Floor, int, list[Candidate], datetime | None]:
    competition = tx.find(Competition, competition_id)
    event, zone = competition.event, ZoneInfo(competition.event.timezone)
    reader = FloorReader(tx, event)
    entered = len(reader.field(competition))
    entries = question.entries or (entered if entered >= 2 else USUAL_FIELD)
    tables = question.tables or max(1, len(reader.bare.in_use()))
    start = (reader.bare.opens() or tx.now).astimezone(zone)
    if not reader.bare.hours and event.starts_on and event.starts_on > start.date():
        start = datetime.combine(event.starts_on, USUAL_START, zone)
    if question.start:
        start = datetime.combine(start.date(), time.fromisoformat(question.start), zone)
    done_by = max((end for _start, end in reader.bare.hours if end > start), default=None)
    if question.done_by:
        last_day = max([start.date(), *(day.date for day in reader.settings.days)])
        done_by = datetime.combine(last_day, time.fromisoformat(question.done_by), zone)
        done_by += timedelta(days=done_by <= start)
    floor = replace(reader.bare, now=start, tables=[str(n) for n in range(tables)], last_finish={}, visits={})
    return floor, entries, list(_candidates(reader, competition, entries)), done_by


def _candidates(reader: FloorReader, competition: Competition, entries: int) -> Iterator[Candidate]:
    current = [format_of(stage) for stage in competition.stages]
    sides = current[0].sides
    alike = [
        make_format(name) for name, format in FORMATS.items() if format.can_be_first and format.sides == sides
    ]
    others = [(name, [variant]) for format in alike for name, variant in _variants(format, entries)]
    others += [(name, chain) for name, chain in _usual_chains(entries) if chain[0].sides == sides]
    name = next((name for name, formats in others if formats == current), None)
    name = name or _(", then ").join(_name(format, entries) for format in current)
    yield Candidate(name, [reader.outlines[stage.id] for stage in competition.stages], current=True)
    for other, formats in others:
        if formats != current:
            outlines = (reader.outline(competition.stages[0], format) for format in formats)
            yield Candidate(other, [replace(one, number=number) for number, one in enumerate(outlines, 1)])


def _variants(format: Format, entries: int) -> Iterator[tuple[str, Format]]:
    """Each of its plans. If it has none, its defaults, and a longer way where rounds can be chosen."""
    for plan in plans_for(format, entries, 1):
        tables = _(", then ").join(str(len(sizes)) for sizes in plan.rounds)
        words = {"format": _(format.label), "plan": plan.summary, "tables": tables}
        yield _("%(format)s: %(plan)s (tables: %(tables)s)", **words), plan.format
    if format.alternatives:
        return
    yield _name(format, entries), format
    if rounds := _rounds(format, entries):
        longer = format.changed({"rounds": rounds + _MORE_ROUNDS})
        if not format.by_round or rounds + _MORE_ROUNDS < entries:  # Or it would run out of opponents.
            yield _name(longer, entries), longer


def _rounds(format: Format, entries: int) -> int | None:
    """None unless their number is one of its options."""
    return (format.rounds or format.rounds_for(entries)) if hasattr(format, "rounds") else None


def _name(format: Format, entries: int) -> str:
    if rounds := _rounds(format, entries):
        label = _(format.label)
        return ngettext("%(format)s of %(num)s round", "%(format)s of %(num)s rounds", rounds, format=label)
    return _(format.label)


def _usual_chains(entries: int) -> Iterator[tuple[str, list[Format]]]:
    if entries > 4:
        league = make_format("league", {"rounds": 3, "qualify": 4})
        yield _("League of 3 rounds, then a final"), [league, make_format("heats")]
    if 8 <= entries <= 1024:
        groups = make_format("round_robin", {"groups": entries // 4, "qualify": 2})
        name = _("%(groups)s groups, then a knockout of their top two", groups=entries // 4)
        yield name, [groups, make_format("knockout")]
