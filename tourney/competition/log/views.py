"""A match's log, told in words."""

from sqlalchemy import select

from engine.match import describe
from tourney.competition.log.schemas import LogRowView, as_sent
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.names import names_of
from tourney.competition.matches.tables import Match
from tourney.storage.transaction import Tx


def log_in_words(tx: Tx, match: Match, after: int = 0) -> list[LogRowView]:
    columns = select(LogRow.seq, LogRow.client_id, LogRow.entry, LogRow.ruling)
    rows = tx.execute(
        columns.where(LogRow.match_id == match.id, LogRow.seq > after).order_by(LogRow.seq)
    ).all()
    names = names_of(tx, match)
    undone = {row.ruling.undone for row in rows}
    told = []
    for seq, client_id, entry, ruling in rows:
        words = describe(entry, ruling, names)
        told.append(
            LogRowView(
                seq=seq,
                entry=as_sent(entry, client_id, seq - 1),
                cited=ruling.cited,
                headline=words.headline,
                detail=words.detail,
                reason=words.reason,
                clause=words.clause,
                undone=seq in undone,
            )
        )
    return told
