"""Times and waits, as people are told them."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Self

from msgspec import Struct
from sqlalchemy import select

from engine.floor import Wait
from engine.words import _, listed, ngettext
from tourney.competition.draws.planning import minutes_in_words
from tourney.competition.matches.tables import ON_TABLE, Match
from tourney.entries.tables import Player
from tourney.events.tables import Event, Table
from tourney.floor.forecasts.expected import Outlook
from tourney.storage.transaction import Tx
from tourney.web.templates import when


class ForecastWords(Struct):
    """The forecast in two sentences, and a warning if it runs past the playing hours."""

    headline: str
    detail: str
    warning: str = ""

    @classmethod
    def of(cls, seen: Outlook, zone: str) -> Self | None:
        if seen.end is None:
            return None
        times = (seen.end.likely, seen.end.early, seen.end.late)
        if not seen.is_dated:
            likely, early, late = (
                minutes_in_words((at - seen.made_at) / timedelta(minutes=1)) for at in times
            )
            return cls(_("About %(length)s of play", length=likely), _range(early, late))
        likely, early, late = (when(at, seen.made_at, zone) for at in times)
        words = cls(_("Ends about %(time)s", time=likely), _range(early, late))
        if seen.closes and seen.end.likely > seen.closes:
            words.warning = _(
                "That is after play closes at %(time)s. Add tables or hours, or shorten the matches.",
                time=when(seen.closes, seen.made_at, zone),
            )
        return words


def _range(early: str, late: str) -> str:
    return "" if early == late else _("Most likely between %(early)s and %(late)s.", early=early, late=late)


def fixed_in_words(at: datetime | None, table: Table | None, now: datetime, zone: str) -> str:
    if at and table:
        return _("Fixed for %(time)s at table %(number)s.", time=when(at, now, zone), number=table.number)
    if at:
        return _("Fixed for %(time)s.", time=when(at, now, zone))
    return _("Fixed to table %(number)s.", number=table.number) if table else ""


def explain(tx: Tx, event: Event, waits: Mapping[str, Wait]) -> dict[str, str]:
    """A sentence for each match."""
    people = {person for wait in waits.values() for person in wait.people}
    if not people:
        return {id: _sentence(wait, "", None, tx.now, event.timezone) for id, wait in waits.items()}
    names = dict(tx.execute(select(Player.id, Player.name).where(Player.id.in_(people))).all())
    called = select(Match.id, Table.number).join(Table, Table.id == Match.table_id)
    found = tx.execute(called.where(Match.event_id == event.id, Match.status.in_(ON_TABLE)))
    tables = dict(found.all())
    return {
        id: _sentence(
            wait,
            listed([names[person] for person in wait.people if person in names]),
            tables.get(wait.matches[0]) if len(wait.matches) == 1 else None,
            tx.now,
            event.timezone,
        )
        for id, wait in waits.items()
    }


def _sentence(wait: Wait, names: str, table: int | None, now: datetime, zone: str) -> str:
    until = when(wait.until, now, zone) if wait.until else ""
    match wait.reason:
        case "people" if table:
            return _("Waits for %(names)s, now at table %(table)s.", names=names, table=table)
        case "people":
            return _("Waits for %(names)s, needed in another match first.", names=names)
        case "rest":
            return ngettext(
                "%(names)s rests until %(time)s.",
                "%(names)s rest until %(time)s.",
                len(wait.people),
                names=names,
                time=until,
            )
        case "not_before":
            return _("Not before %(time)s.", time=until)
        case "fixed":
            return _("Fixed for %(time)s.", time=until)
        case "kept" if names:
            return _("Waits for %(names)s, kept free for a match with a fixed time.", names=names)
        case "kept":
            return _("Waits for a table that is not kept for a match with a fixed time.")
        case "own_table":
            return _("Waits for the table that it is fixed to.")
        case "hours" if until:
            return _("No play until %(time)s.", time=until)
        case "hours":
            return _("The playing hours are over.")
        case "result" | "round":
            return ngettext(
                "Waits for %(num)s match of the round before.",
                "Waits for %(num)s matches of the round before.",
                len(wait.matches),
            )
        case "table":
            return _("Waits for a free table.")
        case "out_of_use":
            return _("Every table is out of use.")
