"""The organizer's answer to an entry from a pad that had been replaced."""

from typing import get_args

from engine.match import LogEntry, Verdict, describe, entries
from engine.refusals import NotNow
from engine.rules import Names
from engine.words import N_, _, listed
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.log.schemas import LateLogEntryDecision, Submission
from tourney.competition.log.service import submit
from tourney.competition.log.tables import LateLogEntry
from tourney.competition.matches.queries import lock_with_competition
from tourney.competition.matches.tables import Match
from tourney.competition.matches.titles import title_of
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

_TOLD_BY_THEIR_RULING: dict[type[LogEntry], str] = {
    entries.Toss: N_("The toss."),
    entries.Undo: N_("Undo the last entry."),
    entries.Board: N_("A drawn board."),
    entries.Protest: N_("A protest."),
    **dict.fromkeys(get_args(entries.Incident), N_("A foul, or another incident between strokes.")),
}


def decide(tx: Tx, late_log_entry_id: str, decision: LateLogEntryDecision, by: Actor) -> Match:
    match = lock_with_competition(tx, tx.find(LateLogEntry, late_log_entry_id).match_id)
    late = tx.lock(LateLogEntry, late_log_entry_id)
    if late.settled_at:
        raise NotNow(_("That entry has already been dealt with."))
    late.settled_at = tx.now
    if decision.add:
        submit(tx, match.id, Submission(late.client_id, match.seq, late.entry), by)
        note(tx, match.event_id, by, Action.added_late_log_entry, match=title_of(match))
    else:
        note(tx, match.event_id, by, Action.dropped_late_log_entry, match=title_of(match))
    return match


def in_words(entry: LogEntry, names: Names) -> str:
    """What the umpire entered. It has had no ruling."""
    if isinstance(entry, entries.Stroke):
        return _stroke_in_words(entry, names)
    if isinstance(entry, entries.Board) and entry.winner is not None:
        return _("A board won by %(side)s.", side=dict(enumerate(names.sides)).get(entry.winner, ""))
    if type(entry) in _TOLD_BY_THEIR_RULING:
        return _(_TOLD_BY_THEIR_RULING[type(entry)])
    words = describe(entry, Verdict(), names)
    return f"{words.headline} {words.detail}".strip()


def _stroke_in_words(stroke: entries.Stroke, names: Names) -> str:
    owners = names.colours or names.sides
    down = [f"{count} × {owner}" for count, owner in zip(stroke.pocketed, owners, strict=False) if count]
    down += [_("the queen")] * stroke.queen + [_("the striker")] * stroke.striker
    player = dict(enumerate(names.seats)).get(
        -1 if stroke.seat is None else stroke.seat, _("The player in turn")
    )
    values = {"player": player, "pieces": listed(down) or _("nothing")}
    if stroke.improper or stroke.fault:
        return _("%(player)s pocketed %(pieces)s with an improper stroke.", **values)
    return _("%(player)s pocketed %(pieces)s.", **values)
