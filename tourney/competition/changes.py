"""Withdrawals, substitutions and changed settings. Each records its fact, and settles what is unplayed."""

from sqlalchemy import select

from engine.formats import Downstream
from engine.match.entries import Undo
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition import lifecycle
from tourney.competition.draws import stages
from tourney.competition.log.schemas import NewWithdrawal, Submission
from tourney.competition.log.service import append
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.tables import Match
from tourney.entries import substitutions
from tourney.entries.places import in_the_draw
from tourney.entries.schemas import NewSubstitution
from tourney.entries.service import lock_entry, mark_back, mark_out
from tourney.entries.tables import Entry, Substitution
from tourney.events import competitions
from tourney.events.schemas import CompetitionChanges
from tourney.events.stage_setup import StageSetup
from tourney.events.tables import Competition, Stage
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotAllowed
from tourney.web.actor import Actor


def withdraw(tx: Tx, entry_id: str, why: NewWithdrawal, by: Actor) -> Entry:
    entry = lock_entry(tx, entry_id)
    if by.holds and why.disqualified:
        raise NotAllowed(_("Only an organizer can disqualify an entry."))
    if by.holds and in_the_draw(tx, entry.competition, [entry]):
        raise NotAllowed(_("You are in the draw, so ask an organizer to withdraw you."))
    was = stages.read_all(tx, entry.competition)
    mark_out(tx, entry, "disqualified" if why.disqualified else "withdrawn")
    action = Action.disqualified if why.disqualified else Action.withdrew
    note(tx, entry.event_id, by, action, name=entry.name, reason=why.reason)
    lifecycle.settle(tx, entry.competition, by, was=was, downstream="keep")
    return entry


def reinstate(tx: Tx, entry_id: str, by: Actor, downstream: Downstream | None = None) -> Entry:
    """A match that has gone on without the entry stays as it was played, and so does a later stage."""
    entry = lock_entry(tx, entry_id)
    was = stages.read_all(tx, entry.competition)
    mark_back(tx, entry)
    note(tx, entry.event_id, by, Action.reinstated, name=entry.name)
    lifecycle.settle(tx, entry.competition, by, was=was, downstream=downstream, qualifiers="keep")
    # A log that was stored by version 1.0 holds the withdrawal as an entry of its own.
    last_rows = select(Match).join(LogRow, (LogRow.match_id == Match.id) & (LogRow.seq == Match.seq))
    marked = LogRow.client_id.startswith(f"withdrawal {entry.id} ")
    for match in tx.scalars(last_rows.where(Match.competition_id == entry.competition_id, marked)).all():
        if match.takes_entries:
            append(tx, tx.lock(Match, match.id), Submission(new_id(), match.seq, Undo()), by)
    return entry


def change_competition(tx: Tx, competition_id: str, changes: CompetitionChanges, by: Actor) -> Competition:
    lifecycle.keep_terms(tx, tx.lock(Competition, competition_id))
    competition = competitions.change_competition(tx, competition_id, changes, by)
    lifecycle.settle(tx, competition, by)
    return competition


def change_stage(tx: Tx, stage_id: str, sent: StageSetup, by: Actor) -> Stage:
    lifecycle.keep_terms(tx, tx.lock(Competition, tx.find(Stage, stage_id).competition_id))
    stage = competitions.change_stage(tx, stage_id, sent, by)
    lifecycle.settle(tx, stage.competition, by)
    return stage


def substitute(tx: Tx, entry_id: str, new: NewSubstitution, by: Actor) -> Substitution:
    made = substitutions.substitute(tx, entry_id, new, by)
    lifecycle.settle(tx, tx.find(Entry, entry_id).competition, by)
    return made
