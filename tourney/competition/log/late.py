"""The organizer's answer to an entry from a pad that had been replaced, or overtaken by a result."""

from collections import Counter
from typing import NamedTuple, get_args

from sqlalchemy import select

from engine.match import LogEntry, Verdict, describe, entries
from engine.refusals import NotNow, Refusal
from engine.rules import Names
from engine.words import N_, _, listed
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.log.devices import late_entries
from tourney.competition.log.rivals import Rival, rival_of
from tourney.competition.log.schemas import LateLogEntryChoices, LateLogEntryDecision, Submission
from tourney.competition.log.service import submit
from tourney.competition.log.tables import LateLogEntry, LogRow
from tourney.competition.matches.names import names_of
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
    ids = [late_log_entry_id]
    chosen = LateLogEntryChoices(add=ids) if decision.add else LateLogEntryChoices(drop=ids)
    return decide_together(tx, tx.find(LateLogEntry, late_log_entry_id).match_id, chosen, by)


def decide_together(tx: Tx, match_id: str, chosen: LateLogEntryChoices, by: Actor) -> Match:
    """All or none, in the order in which they were made."""
    match = lock_with_competition(tx, match_id)
    waiting = late_entries(tx, match.event_id, match.id)
    if not {*chosen.add, *chosen.drop} <= {late.id for late in waiting}:
        raise NotNow(_("That entry has already been dealt with."))
    for late in waiting:
        if late.id in chosen.add:
            try:
                submit(tx, match.id, Submission(late.client_id, match.seq, late.entry), by)
            except Refusal as refusal:
                entry = in_words(late.entry, names_of(tx, match))
                message = _(
                    "Nothing was changed, as this cannot be added: %(entry)s %(why)s",
                    entry=entry,
                    why=refusal.message,
                )
                raise type(refusal)(message) from refusal
        if late.id in (*chosen.add, *chosen.drop):
            late.settled_at = tx.now
            action = Action.added_late_log_entry if late.id in chosen.add else Action.dropped_late_log_entry
            note(tx, match.event_id, by, action, match=title_of(match))
    return match


class Comparison(NamedTuple):
    late: list[tuple[LateLogEntry, str, bool]]
    """Each with its words, and whether it seems to be missing from the log."""
    since: list[tuple[LogEntry, str]]
    """What the log has from the point where they were made."""
    rival: Rival | None


def compare(tx: Tx, match: Match) -> Comparison:
    waiting, names = late_entries(tx, match.event_id, match.id), names_of(tx, match)
    after = min((late.after for late in waiting), default=match.seq)
    rows = select(LogRow.entry).where(LogRow.match_id == match.id, LogRow.seq > after)
    since = tx.scalars(rows.order_by(LogRow.seq)).all()
    standing: list[LateLogEntry] = []
    for late in waiting:
        if isinstance(late.entry, entries.Undo) and standing:
            standing.pop()
        else:
            standing.append(late)
    logged, missing = Counter(in_words(entry, names) for entry in since), set()
    for late in standing:
        logged[words := in_words(late.entry, names)] -= 1
        missing |= {late.id} if logged[words] < 0 else set()
    return Comparison(
        [(late, in_words(late.entry, names), late.id in missing) for late in waiting],
        [(entry, in_words(entry, names)) for entry in since],
        rival_of(tx, match, waiting),
    )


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
