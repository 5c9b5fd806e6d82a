"""Taking an entry into a match's log, exactly once."""

from datetime import timedelta

from msgspec.structs import replace
from sqlalchemy import bindparam, select

from engine.match import IS_FINISHED, IS_FIXED, LogEntry, State, entries, record, with_breaker
from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition import lifecycle
from tourney.competition.log.devices import HandedOver, check_device
from tourney.competition.log.schemas import Submission
from tourney.competition.log.tables import LogRow
from tourney.competition.log.views import is_staff_at, log_in_words
from tourney.competition.matches.queries import lock_with_competition, round_bell
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import state_of, terms_of
from tourney.competition.matches.titles import title_of
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

MOST_LOG_ENTRIES = 20_000
_CLOCKS_DIFFER = timedelta(seconds=5)
_RULINGS = (entries.Walkover, entries.Retirement, entries.Disqualification, entries.Result)
_FOR_A_TIE = (*_RULINGS, entries.Undo)
_SENT_BEFORE = select(LogRow.digest).where(
    LogRow.match_id == bindparam("match"), LogRow.client_id == bindparam("id")
)


def submit(tx: Tx, match_id: str, sent: Submission, by: Actor) -> Match | HandedOver:
    """Add an entry, unless it is there already."""
    # A stroke never gives a result, so it need not wait for the rest of the competition.
    is_stroke = isinstance(sent.entry, entries.Stroke)
    match = tx.lock(Match, match_id) if is_stroke else lock_with_competition(tx, match_id)
    if is_repeat(tx, match, sent):
        return match
    check_sides(match, sent.sides)
    if handed_over := check_device(tx, match, sent, by):
        return handed_over
    if sent.after != match.seq:
        raise NotNow(
            _("Someone else has added to this match since you last saw it. Check it, then try again."),
            seq=match.seq,
            missed=log_in_words(tx, match, sent.after, private=is_staff_at(match, by)),
        )
    append(tx, match, sent, by)
    return match


def check_sides(match: Match, seen: list[str | None] | None) -> None:
    if seen not in (None, match.entry_ids):
        message = _("The sides of this match have changed since that was entered, so it was not taken.")
        raise NotNow(message, "entries", entries=match.entry_ids)


def is_repeat(tx: Tx, match: Match, sent: Submission) -> bool:
    earlier = tx.scalar(_SENT_BEFORE, {"match": match.id, "id": sent.id})
    if earlier not in (None, sent.digest):
        raise NotNow(_("That id was already used for a different entry. Give each entry its own."), "id")
    return earlier is not None


def append(tx: Tx, match: Match, sent: Submission, by: Actor) -> None:
    """The caller holds the locks."""
    _check_open(tx, match, sent.entry, by)
    before = state_of(match)

    def earlier(seq: int) -> State:
        return tx.scalars(select(LogRow.state).where(LogRow.match_id == match.id, LogRow.seq == seq)).one()

    step = record(
        terms_of(match), before, _completed(tx, match, before, sent.entry), earlier, round_bell(tx, match)
    )
    tx.add(
        LogRow(
            match_id=match.id,
            seq=step.state.seq,
            event_id=match.event_id,
            client_id=sent.id,
            digest=sent.digest,
            entry=step.entry,
            ruling=step.ruling,
            state=step.state,
            author=by.name,
            by_organizer=by.has_role(match.event_id, "organizer"),
            received_at=tx.now,
        )
    )
    if "finished" in (before.status, step.state.status):
        action = Action.entered_result if step.state.status == "finished" else Action.took_back_result
        note(tx, match.event_id, by, action, match=title_of(match), competition=match.competition.name)
    lifecycle.record_log(tx, match, step.state, by, is_stroke=isinstance(sent.entry, entries.Stroke))


def is_fixed(log_entry: LogEntry, by_organizer: bool) -> bool:
    """Whether only an organizer can undo it."""
    return by_organizer and isinstance(log_entry, _RULINGS)


def _check_open(tx: Tx, match: Match, log_entry: LogEntry, by: Actor) -> None:
    if match.status == "waiting":
        raise NotNow(_("This match is still waiting for its sides. Enter the matches before it first."))
    if match.status == "finished" and not match.has_started:
        raise NotNow(_("This match is settled, because a side is missing. Ask the organizer."))
    if match.status == "finished" and not match.takes_entries:
        raise NotNow(_(IS_FINISHED))
    if not match.takes_entries:
        raise NotNow(_("This match is no longer part of the draw, and takes no entries."))
    if match.seq >= MOST_LOG_ENTRIES:
        raise NotNow(_("This match has %(most)s entries, which is the limit.", most=MOST_LOG_ENTRIES))
    if match.is_tie and (not isinstance(log_entry, _FOR_A_TIE) or getattr(log_entry, "games", None)):
        raise Impossible(_("A team tie is played as its rubbers. Enter this in one of them."), "type")
    if isinstance(log_entry, entries.Undo) and match.state and match.state.back is not None:
        last = tx.get_one(LogRow, (match.id, match.state.back + 1))
        if is_fixed(last.entry, last.by_organizer) and not by.has_role(match.event_id, "organizer"):
            raise NotNow(_(IS_FIXED))


def _completed(tx: Tx, match: Match, before: State, entry: LogEntry) -> LogEntry:
    entry = with_breaker(before, entry, match.fixture.breaker)
    # A time ahead of ours comes from a wrong clock, and would ring the bell early.
    return entry if entry.at and entry.at <= tx.now + _CLOCKS_DIFFER else replace(entry, at=tx.now)
