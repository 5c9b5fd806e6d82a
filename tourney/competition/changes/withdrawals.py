"""One withdrawal settles all of an entry's remaining matches, and can be undone."""

from sqlalchemy import select

from engine.match import entries as log
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.draws.progress import reseat
from tourney.competition.log.schemas import NewWithdrawal, Submission
from tourney.competition.log.service import append
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.queries import matches_of_entry
from tourney.competition.matches.tables import Match
from tourney.entries.service import lock_entry, mark_back, mark_out
from tourney.entries.tables import Entry
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def withdraw(tx: Tx, entry_id: str, why: NewWithdrawal, by: Actor) -> Entry:
    entry = lock_entry(tx, entry_id)
    mark_out(tx, entry, "disqualified" if why.disqualified else "withdrawn")
    for match in _begun(tx, entry):
        side = match.entry_ids.index(entry.id)
        if match.status in ("ready", "playing") and match.state and side not in match.state.absent:
            append(
                tx, match, Submission(f"{_mark(entry)}{new_id()}", match.seq, _leaving(match, side, why)), by
            )
    reseat(tx, entry.competition)
    action = Action.disqualified if why.disqualified else Action.withdrew
    note(tx, entry.event_id, by, action, name=entry.name, reason=why.reason)
    return entry


def reinstate(tx: Tx, entry_id: str, by: Actor) -> Entry:
    """A match that has gone on without the entry stays as it was played."""
    entry = lock_entry(tx, entry_id)
    mark_back(tx, entry)
    for match in _begun(tx, entry):
        last = tx.scalars(select(LogRow).where(LogRow.match_id == match.id, LogRow.seq == match.seq)).one()
        if last.client_id.startswith(_mark(entry)) and last.state.result == match.result:
            append(tx, match, Submission(new_id(), match.seq, log.Undo()), by)
    reseat(tx, entry.competition)
    note(tx, entry.event_id, by, Action.reinstated, name=entry.name)
    return entry


def _begun(tx: Tx, entry: Entry) -> list[Match]:
    """The draw settles the others by itself."""
    matches = matches_of_entry(tx, entry.competition_id, entry.id)
    return [tx.lock(Match, match.id) for match in matches if match.seq and match.status != "void"]


def _mark(entry: Entry) -> str:
    return f"withdrawal {entry.id} "


def _leaving(match: Match, side: int, why: NewWithdrawal) -> log.LogEntry:
    if why.disqualified:
        return log.Disqualification(side=side)
    return log.Retirement(side=side) if match.status == "playing" else log.Walkover(absent=(side,))
