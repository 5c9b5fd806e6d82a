"""Matches and their logs over the API."""

from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody

from engine.match import entries
from tourney.access.guards import anyone, organizers, organizers_or_entry
from tourney.competition import changes
from tourney.competition.log import devices, late, service, strokes
from tourney.competition.log.devices import HandedOver
from tourney.competition.log.guards import umpires_this_match, writes_this_log
from tourney.competition.log.schemas import (
    DEVICE,
    LateLogEntryChoices,
    LateLogEntryDecision,
    LateLogEntryView,
    LogRowView,
    NewReinstatement,
    NewWithdrawal,
    SentEntry,
    Seq,
    Submission,
    as_sent,
)
from tourney.competition.log.views import is_staff_at, log_in_words
from tourney.competition.matches.tables import Match
from tourney.competition.matches.views import MatchView, match_view
from tourney.entries.schemas import EntryView
from tourney.storage.transaction import Tx
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit, reading, writing


@get("/matches/{match_id:str}", guards=[anyone])
@reading
def read_match(tx: Tx, match_id: FromPath[str]) -> MatchView:
    """A match as it stands."""
    return match_view(tx.find(Match, match_id))


@get("/matches/{match_id:str}/log", guards=[anyone])
@reading
def read_log(
    tx: Tx, match_id: FromPath[str], visit: CurrentVisit, after: FromQuery[Seq] = 0, limit: Limit = None
) -> Items[LogRowView]:
    """A match's log entries, each with its ruling in words. Only its staff see typed reasons."""
    match = tx.find(Match, match_id)
    return Items.of(log_in_words(tx, match, after, private=is_staff_at(match, visit.actor)), limit)


@post("/matches/{match_id:str}/log", guards=[writes_this_log])
async def record_log_entry(
    match_id: FromPath[str],
    data: JSONBody[SentEntry],
    visit: CurrentVisit,
    device: Annotated[str | None, DEVICE] = None,
) -> MatchView:
    """Add one entry to a match's log. Sending it again changes nothing."""
    sent = Submission.of(data, device)

    if isinstance(sent.entry, entries.Stroke) and (
        match := await visit.db.write_together(strokes.record_strokes, (match_id, sent, visit.actor))
    ):
        return match_view(match)

    def submit(tx: Tx) -> MatchView | HandedOver:
        outcome = service.submit(tx, match_id, sent, visit.actor)
        return outcome if isinstance(outcome, HandedOver) else match_view(outcome)

    outcome = await visit.db.write(submit)
    if isinstance(outcome, HandedOver):
        raise outcome
    return outcome


@post("/matches/{match_id:str}/takeover", guards=[umpires_this_match])
@writing
def take_over_match(
    tx: Tx, match_id: FromPath[str], device: Annotated[str, DEVICE], visit: CurrentVisit
) -> MatchView:
    """Make this pad the one that holds the match."""
    return match_view(devices.take_over(tx, match_id, device, visit.actor))


@get("/matches/{match_id:str}/late-log-entries", guards=[organizers])
async def list_late_log_entries(
    match_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[LateLogEntryView]:
    """What a pad sent after a takeover or another's result, and the organizer has not yet dealt with."""
    rows = await visit.db.read(
        lambda tx: devices.late_entries(tx, tx.find(Match, match_id).event_id, match_id)
    )
    views = [
        LateLogEntryView(row.id, as_sent(row.entry, row.client_id, row.after), row.author) for row in rows
    ]
    return Items.of(views, limit)


@post("/late-log-entries/{late_log_entry_id:str}/decision", guards=[organizers])
@writing
def decide_late_log_entry(
    tx: Tx, late_log_entry_id: FromPath[str], data: JSONBody[LateLogEntryDecision], visit: CurrentVisit
) -> MatchView:
    """Add a late entry to its match's log, or set it aside."""
    return match_view(late.decide(tx, late_log_entry_id, data, visit.actor))


@post("/matches/{match_id:str}/late-log-entries/decision", guards=[organizers])
@writing
def decide_late_log_entries(
    tx: Tx, match_id: FromPath[str], data: JSONBody[LateLogEntryChoices], visit: CurrentVisit
) -> MatchView:
    """Add some late entries to the log and set others aside, all of them or none."""
    return match_view(late.decide_together(tx, match_id, data, visit.actor))


@post("/entries/{entry_id:str}/withdrawal", guards=[organizers_or_entry])
@writing
def withdraw_entry(
    tx: Tx, entry_id: FromPath[str], data: JSONBody[NewWithdrawal], visit: CurrentVisit
) -> EntryView:
    """Withdraw or disqualify an entry, and settle its matches. Until it is drawn, it can withdraw itself."""
    return EntryView.of(changes.withdraw(tx, entry_id, data, visit.actor))


@post("/entries/{entry_id:str}/reinstatement", guards=[organizers])
@writing
def reinstate_entry(
    tx: Tx, entry_id: FromPath[str], visit: CurrentVisit, data: JSONBody[NewReinstatement | None] = None
) -> EntryView:
    """Undo a withdrawal or a disqualification. `downstream` keeps or voids matches started since."""
    downstream = data.downstream if data else None
    return EntryView.of(changes.reinstate(tx, entry_id, visit.actor, downstream))
