"""Whom each match's printed sheet names, so that the organizer is told if the draw makes one wrong."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select, update

from tourney.competition.matches.tables import Match, Side
from tourney.storage.transaction import Tx, batches

_SEATS = select(Match.id, Match.printed_for, Side.entry_id).join(Match.sides).where(Match.result.is_(None))


def note_printed(tx: Tx, event_id: str, match_ids: Sequence[str]) -> None:
    """The caller holds the competition's lock. Only columns are read, as a round may have thousands."""
    was, now = {}, defaultdict(list)
    for batch in batches(match_ids):
        for id, printed_for, entry in tx.execute(_SEATS.where(Match.id.in_(batch)).order_by(Side.number)):
            was[id] = printed_for
            now[id].append(entry)
    if changed := [{"id": id, "printed_for": now[id]} for id in sorted(now) if now[id] != was[id]]:
        tx.execute(update(Match), changed)
        tx.touch_progress(event_id)
