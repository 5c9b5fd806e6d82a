"""Calling matches to tables, and holding them back.

A person may be in any competition, so a call locks the whole event.
"""

from datetime import datetime, timedelta

from msgspec.structs import replace
from sqlalchemy import delete

from engine.floor import Floor, best_table, holds, queue
from engine.match import rules_of
from engine.refusals import NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.lifecycle import put_on_table, take_off_table
from tourney.competition.matches.tables import ON_TABLE, Match
from tourney.competition.matches.terms import terms_of
from tourney.competition.matches.titles import title_of
from tourney.entries.tables import Entry
from tourney.events.service import lock_whole_event
from tourney.events.tables import Event, Table, is_online
from tourney.floor.reader import FloorReader
from tourney.floor.round_clock import reset_if_spent
from tourney.floor.schemas import NewCall
from tourney.floor.settings import check_not_past, check_year, settings_of
from tourney.floor.tables import Delay
from tourney.floor.umpires import table_in
from tourney.floor.wording import explain
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.templates import day_and_time

CAN_OVERRIDE = ("rest", "not_before", "hours", "round", "fixed", "kept", "own_table")
SENT_BACK_MINUTES = 10
"""Without a pause, the automatic caller would at once call again a match that was taken off its table."""


def call(tx: Tx, match_id: str, new: NewCall, by: Actor) -> Match:
    """Call one match, or move it to another table."""
    event = lock_whole_event(tx, tx.find(Match, match_id).event_id)
    match = tx.lock(Match, match_id)
    if match.is_tie:
        raise NotNow(_("A team tie is not called to a table. Call its rubbers."))
    if is_online(tx, match.stage_id):
        raise NotNow(_("%(match)s is played online, so it needs no table.", match=title_of(match)))
    if match.status == "waiting":
        raise NotNow(
            _("It is not known yet who plays in %(match)s, so it has to wait.", match=title_of(match))
        )
    if match.status not in ON_TABLE:
        raise NotNow(_("%(match)s is not to be played any more.", match=title_of(match)))
    if match.table_id and new.table in (None, match.table_id):
        return match
    floor = FloorReader(tx, event).ready()
    wait = holds(replace(floor, tables=[new.table]) if new.table else floor).get(match.id)
    if wait and not (new.override and wait.reason in CAN_OVERRIDE):
        why = explain(tx, event, {match.id: wait})[match.id]
        message = _("%(match)s cannot be called yet. %(why)s", match=title_of(match), why=why)
        raise NotNow(message, reason=wait.reason, can_override=wait.reason in CAN_OVERRIDE)
    table = _free(tx, event, floor, new.table or _suggested(floor, match))
    if wait:
        note(tx, event.id, by, Action.called_early, match=title_of(match))
    _put(tx, floor, match, table, by)
    return match


def call_next(tx: Tx, table_id: str, by: Actor) -> Match:
    """Call the first match that can go to this table."""
    event = lock_whole_event(tx, tx.find(Table, table_id).event_id)
    floor = FloorReader(tx, event).ready()
    table = _free(tx, event, floor, table_id)
    for match_id in queue(replace(floor, tables=[table.id])).calls:
        match = tx.lock(Match, match_id)
        _put(tx, floor, match, table, by)
        return match
    raise NotNow(_("No match can be called now. The queue says what each one waits for."))


def fill_tables(tx: Tx, event_id: str, by: Actor) -> list[Match]:
    """Call a match to every free table, as far as there are matches that can go."""
    event = lock_whole_event(tx, event_id)
    return put_all(tx, FloorReader(tx, event).ready(), by)


def put_all(tx: Tx, floor: Floor, by: Actor) -> list[Match]:
    called = []
    for match_id, table_id in queue(floor).calls.items():
        called.append(tx.lock(Match, match_id))
        _put(tx, floor, called[-1], tx.find(Table, table_id), by)
    return called


def uncall(tx: Tx, match_id: str, by: Actor) -> Match:
    event = lock_whole_event(tx, tx.find(Match, match_id).event_id)
    match = tx.lock(Match, match_id)
    if match.table_id is None:
        return match
    if match.status != "ready":
        raise NotNow(_("%(match)s has started, so it can only move to another table.", match=title_of(match)))
    take_off_table(tx, match)
    if settings_of(tx, event.id).automatic:
        _delay(tx, event, tx.now + timedelta(minutes=SENT_BACK_MINUTES), match_id=match.id)
    note(tx, event.id, by, Action.took_back_call, match=title_of(match))
    return match


def grace_ends(match: Match, usual: int) -> datetime | None:
    """When a called match must have reported. `usual` is in minutes, for rules that set no grace."""
    if match.status != "ready" or match.called_at is None:
        return None
    own = rules_of(terms_of(match)).option("grace_minutes")
    return match.called_at + timedelta(minutes=usual if own is None else own)


def delay_entry(tx: Tx, entry_id: str, until: datetime | None, by: Actor) -> None:
    entry = tx.find(Entry, entry_id)
    event = tx.lock(Event, entry.event_id)
    if until:
        check_not_past(until, tx.now)
    _delay(tx, event, until, entry_id=entry.id)
    if until:
        time = day_and_time(until, event.timezone)
        note(tx, event.id, by, Action.delayed, name=entry.name, time=time)
    else:
        note(tx, event.id, by, Action.took_back_delay, name=entry.name)


def _delay(tx: Tx, event: Event, until: datetime | None, **whose: str) -> None:
    tx.execute(delete(Delay).filter_by(**whose))
    if until:
        check_year(until, "date")
        tx.add(Delay(event_id=event.id, until=until, **whose))


def _suggested(floor: Floor, match: Match) -> str:
    """The table that the queue would give this match if it were alone in it."""
    free = floor.free_tables()
    if not free:
        raise NotNow(_("No table is free. Wait for a result, or put another table in use."), "table")
    pending = next((one for one in floor.pending if one.id == match.id), None)
    return best_table(floor, pending) if pending else free[0]


def _free(tx: Tx, event: Event, floor: Floor, table_id: str) -> Table:
    table = table_in(tx, event.id, table_id)
    if not table.in_use:
        raise NotNow(_("Table %(number)s is out of use. Choose another.", number=table.number), "table")
    if table.id not in floor.free_tables():
        raise NotNow(_("Table %(number)s already has a match. Choose another.", number=table.number), "table")
    return table


def _put(tx: Tx, floor: Floor, match: Match, table: Table, by: Actor) -> None:
    if not floor.playing:
        reset_if_spent(tx, match.event_id, by)
    put_on_table(tx, match, table)
    note_call(tx, match, table, by)


def note_call(tx: Tx, match: Match, table: Table, by: Actor) -> None:
    names = {"competition": match.competition.name, "match": title_of(match)}
    note(tx, match.event_id, by, Action.called, number=table.number, **names)
