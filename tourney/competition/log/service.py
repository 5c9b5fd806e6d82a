"""Taking an entry into a match's log, exactly once."""

from msgspec.structs import replace
from sqlalchemy import select

from engine.match import LogEntry, State, entries, record
from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition import lifecycle as matches
from tourney.competition.draws import progress
from tourney.competition.log.devices import HandedOver, check_device
from tourney.competition.log.schemas import Submission
from tourney.competition.log.tables import LogRow
from tourney.competition.log.views import log_in_words
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import state_of
from tourney.competition.matches.titles import title_of
from tourney.competition.ties import rubbers
from tourney.competition.ties import service as ties
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

MOST_ENTRIES = 20_000
_FOR_A_TIE = (entries.Walkover, entries.Retirement, entries.Disqualification, entries.Result, entries.Undo)


def submit(tx: Tx, match_id: str, sent: Submission, by: Actor) -> Match | HandedOver:
    """Add an entry, unless it is there already."""
    # A stroke never gives a result, so it need not wait for the rest of the competition.
    is_stroke = isinstance(sent.entry, entries.Stroke)
    match = tx.lock(Match, match_id) if is_stroke else matches.lock_with_competition(tx, match_id)
    if is_repeat(tx, match, sent):
        return match
    if handed_over := check_device(tx, match, sent, by):
        return handed_over
    if sent.after != match.seq:
        raise NotNow(
            _("Someone else has added to this match since you last saw it. Check it, then try again."),
            seq=match.seq,
            missed=log_in_words(tx, match, after=sent.after),
        )
    append(tx, match, sent, by)
    return match


def is_repeat(tx: Tx, match: Match, sent: Submission) -> bool:
    earlier = tx.scalar(select(LogRow.digest).where(LogRow.match_id == match.id, LogRow.client_id == sent.id))
    if earlier not in (None, sent.digest):
        raise NotNow(_("That id was already used for a different entry. Give each entry its own."), "id")
    return earlier is not None


def append(tx: Tx, match: Match, sent: Submission, by: Actor) -> None:
    """The caller holds the locks."""
    _check_open(match, sent.entry)
    terms = matches.fix_terms(match)
    before = state_of(match)

    def earlier(seq: int) -> State:
        return tx.scalars(select(LogRow.state).where(LogRow.match_id == match.id, LogRow.seq == seq)).one()

    step = record(terms, before, _completed(tx, match, sent.entry), earlier)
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
            received_at=tx.now,
        )
    )
    matches.store_state(tx, match, step.state)
    if "finished" in (before.status, step.state.status):
        _move_the_draw(tx, match, step.state, by)


def _check_open(match: Match, entry: LogEntry) -> None:
    if match.status == "waiting":
        raise NotNow(_("This match is still waiting for its sides. Enter the matches before it first."))
    if match.status not in ("ready", "playing", "over", "finished"):
        raise NotNow(_("This match is no longer part of the draw, and takes no entries."))
    if match.status == "finished" and (match.state is None or match.state.result != match.result):
        raise NotNow(_("The match is finished. Only the organizer's correction can change its result."))
    if match.seq >= MOST_ENTRIES:
        raise NotNow(_("This match has %(most)s entries, which is the limit.", most=MOST_ENTRIES))
    if match.is_tie and (not isinstance(entry, _FOR_A_TIE) or getattr(entry, "games", None)):
        raise Impossible(_("A team tie is played as its rubbers. Enter this in one of them."), "type")


def _completed(tx: Tx, match: Match, entry: LogEntry) -> LogEntry:
    if (
        isinstance(entry, entries.Toss)
        and entry.seat is None
        and entry.winner is None
        and not match.started_at
    ):
        entry = replace(entry, seat=match.fixture.breaker)
    return entry if entry.at else replace(entry, at=tx.now)


def _move_the_draw(tx: Tx, match: Match, state: State, by: Actor) -> None:
    named = {"match": title_of(match), "competition": match.competition.name}
    if state.status == "finished" and state.result:
        matches.store_result(tx, match, state.result, by)
        note(tx, match.event_id, by, Action.entered_result, **named)
    else:
        matches.take_back_result(match)
        note(tx, match.event_id, by, Action.took_back_result, **named)
    if match.parent_id:
        ties.after_rubber(tx, match, by)
        return
    if match.is_tie:
        rubbers.take_stock(tx, match)
    if match.result:
        progress.advance(tx, match)
    else:
        progress.reopen(tx, match, by)
