"""One pad holds a match. A spare can take over, and late entries go to the organizer."""

from collections.abc import Sequence

from sqlalchemy import func, select

from engine.match import Result, entries
from engine.refusals import NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.log.schemas import Submission
from tourney.competition.log.tables import LateLogEntry
from tourney.competition.matches.tables import Match
from tourney.competition.matches.titles import title_of
from tourney.storage.transaction import Tx, event_topic, match_topic
from tourney.text.refusals import NotAllowed
from tourney.web.actor import Actor


class HandedOver(NotNow):
    """The entry is stored, though not in the log. It is returned rather than raised, so that it commits."""

    def __init__(self, match: Match) -> None:
        message = (
            _("This match was given a result meanwhile. If your entries differ, the organizer decides.")
            if score_of(match)
            else _("This match is now scored elsewhere. Your entry has gone to the organizer.")
        )
        super().__init__(message, handed_over=True, seq=match.seq)


def check_device(tx: Tx, match: Match, sent: Submission, by: Actor) -> HandedOver | None:
    """The first pad to write holds the match."""
    left_at = (match.former_tables or {}).get(by.holds or "") if by.holds != match.table_id else None
    was_made_there = left_at and sent.entry.at and sent.entry.at <= left_at
    if left_at and not (was_made_there or sent.device):
        raise NotAllowed(_("Your link does not allow this. Ask the organizer."))
    if sent.device is None:
        return None
    is_too_late = _is_too_late(tx, match, sent)
    if match.former_devices or left_at or is_too_late:
        late = select(LateLogEntry.id).where(
            LateLogEntry.match_id == match.id, LateLogEntry.client_id == sent.id
        )
        if tx.scalar(late):
            return HandedOver(match)
    if is_too_late:
        return _keep_for_the_organizer(tx, match, sent, by)
    # A tablet may be carried to the new table with its match. One that stayed behind no longer speaks for it.
    if match.device == sent.device or (match.device is None and (was_made_there or not left_at)):
        _hand_to(tx, match, sent.device)
        return None
    if sent.device not in match.former_devices and not left_at:
        raise NotNow(_("Another device is scoring this match. Take over only if it has stopped."), held=True)
    return _keep_for_the_organizer(tx, match, sent, by)


def score_of(match: Match) -> Result | None:
    """Its result, even one that is level or not yet confirmed."""
    return match.result or (match.state.result or match.state.provisional if match.state else None)


def _is_too_late(tx: Tx, match: Match, sent: Submission) -> bool:
    """Whether a result that the pad had not seen stands in the entry's way."""
    if match.status == "void" or not score_of(match):
        return False
    if sent.after != match.seq or not match.takes_entries:
        return True
    if isinstance(sent.entry, entries.Undo):  # After a late entry, it is that which it takes back.
        return tx.has(LateLogEntry, match_id=match.id, after=sent.after, settled_at=None)
    return match.status == "finished"


def _keep_for_the_organizer(tx: Tx, match: Match, sent: Submission, by: Actor) -> HandedOver:
    count = tx.scalar(select(func.count()).where(LateLogEntry.match_id == match.id)) or 0
    entry = LateLogEntry(
        client_id=sent.id, after=sent.after, entry=sent.entry, author=by.name, number=count + 1
    )
    entry.event_id, entry.match_id = match.event_id, match.id
    tx.add(entry)
    tx.touch(event_topic(match.event_id), match_topic(match.id))
    return HandedOver(match)


def take_over(tx: Tx, match_id: str, device: str, by: Actor) -> Match:
    match = tx.lock(Match, match_id)
    if match.device not in (None, device):
        note(tx, match.event_id, by, Action.took_over, match=title_of(match))
    _hand_to(tx, match, device)
    return match


def late_entries(tx: Tx, event_id: str, match_id: str | None = None) -> Sequence[LateLogEntry]:
    """Those that wait for the organizer, in the order they were made."""
    query = select(LateLogEntry).where(LateLogEntry.event_id == event_id, LateLogEntry.settled_at.is_(None))
    if match_id:
        query = query.where(LateLogEntry.match_id == match_id)
    return tx.scalars(query.order_by(LateLogEntry.match_id, LateLogEntry.number)).all()


def _hand_to(tx: Tx, match: Match, device: str) -> None:
    """Let this pad, and no other, write the match's log."""
    if match.device not in (None, device):
        others = [former for former in match.former_devices if former != device]
        match.former_devices = (*others, match.device)
        match.taken_over_at = tx.now
        tx.touch(event_topic(match.event_id), match_topic(match.id))
    match.device = device
