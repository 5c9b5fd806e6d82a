"""Ordinary strokes from many tables, taken in one transaction. They are most of what a full hall sends."""

from contextlib import suppress

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload

from engine.refusals import Refusal
from tourney.competition.log.schemas import Submission
from tourney.competition.log.service import append, check_sides
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.tables import Match, Side
from tourney.events.copies import COPIES
from tourney.events.tables import Stage, Table
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

_IN_PLAY = (
    select(Match)
    .where(Match.id.in_(bindparam("ids")), Match.status == "playing", Match.event_id.not_in(COPIES))
    .options(
        joinedload(Match.sides).load_only(Side.entry_id),
        joinedload(Match.stage).load_only(Stage.number, Stage.tie),
        joinedload(Match.table).load_only(Table.number),
    )
    # Never waiting for a lock while holding others, it cannot deadlock with a correction.
    .with_for_update(of=Match, key_share=True, skip_locked=True)
)
_USED = select(LogRow.match_id).where(
    LogRow.match_id.in_(bindparam("ids")), LogRow.client_id.in_(bindparam("sent"))
)


def record_strokes(tx: Tx, strokes: list[tuple[str, Submission, Actor]]) -> list[Match | None]:
    """Each stroke's match, or None for one that needs `submit`: a repeat, a conflict or a refusal."""
    asked = {"ids": [id for id, _sent, _by in strokes], "sent": [sent.id for _id, sent, _by in strokes]}
    matches = {match.id: match for match in tx.scalars(_IN_PLAY, asked).unique()}
    for id in tx.connection().scalars(_USED, asked):
        matches.pop(id, None)
    return [_take(tx, matches.pop(id, None), sent, by) for id, sent, by in strokes]


def _take(tx: Tx, match: Match | None, sent: Submission, by: Actor) -> Match | None:
    is_usual = match and sent.device in (None, match.device) and by.holds in (None, match.table_id)
    if match and is_usual and sent.after == match.seq:
        with suppress(Refusal):  # These refuse before anything is written.
            check_sides(match, sent.sides)
            append(tx, match, sent, by)
            return match
    return None
