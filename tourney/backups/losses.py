"""What a file would take away, said before it replaces an event or the whole database."""

from typing import Any

from sqlalchemy import Connection, Select, func, select

from engine.words import _, listed, ngettext
from tourney.access.tables import HistoryLine
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.tables import Match
from tourney.entries.tables import Entry
from tourney.events.tables import Event
from tourney.fees.tables import Payment
from tourney.web.templates import day_and_time

_RESULTS = select(Match.id).filter_by(status="finished")


def summary(connection: Connection, zone: str, **within: str) -> str:
    """`within` may name an `event_id`."""
    results = connection.scalar(_RESULTS.filter_by(**within).with_only_columns(func.count(Match.id)))
    latest = (
        select(func.max(HistoryLine.at)).filter_by(**within),
        select(func.max(LogRow.received_at)).filter_by(**within),
    )
    last = max(filter(None, map(connection.scalar, latest)), default=None)
    when = day_and_time(last, zone) if last else "–"
    return _("results: %(results)s, last changed %(when)s", results=results, when=when)


def losses(here: Connection, file: Connection, **within: str) -> str:
    """Empty if the file has all that is here."""

    def only_here(query: Select[Any]) -> int:
        ours = query.filter_by(**within)
        return len(set(here.scalars(ours)) - set(file.scalars(ours)))

    events, results = 0 if within else only_here(select(Event.id)), only_here(_RESULTS)
    strokes = only_here(select(LogRow.match_id + LogRow.client_id).select_from(LogRow))
    receipts, entries, changes = (only_here(select(kind.id)) for kind in (Payment, Entry, HistoryLine))
    lost = {
        ngettext("%(num)s event", "%(num)s events", events): events,
        ngettext("%(num)s result", "%(num)s results", results): results,
        ngettext(
            "%(num)s stroke or other log entry", "%(num)s strokes or other log entries", strokes
        ): strokes,
        ngettext("%(num)s receipt", "%(num)s receipts", receipts): receipts,
        ngettext("%(num)s entry", "%(num)s entries", entries): entries,
        ngettext("%(num)s change in its history", "%(num)s changes in its history", changes): changes,
    }
    more = [words for words, count in lost.items() if count]
    return _("This server has more, and would lose it: %(more)s.", more=listed(more)) if more else ""
