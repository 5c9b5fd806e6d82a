"""A match's log, told in words."""

from msgspec import structs
from sqlalchemy import select

from engine.match import LogEntry, describe
from tourney.competition.log.schemas import LogRowView, as_sent
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.names import names_of
from tourney.competition.matches.tables import Match
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

_FIXED_WORDS = ("absence", "cause", "choice", "fault", "of", "offence", "piece", "what")


def log_in_words(tx: Tx, match: Match, after: int = 0, *, private: bool = False) -> list[LogRowView]:
    columns = select(LogRow.seq, LogRow.client_id, LogRow.entry, LogRow.ruling)
    rows = tx.execute(
        columns.where(LogRow.match_id == match.id, LogRow.seq > after).order_by(LogRow.seq)
    ).all()
    names = names_of(tx, match)
    undone = {row.ruling.undone for row in rows}
    told = []
    for seq, client_id, entry, ruling in rows:
        entry = entry if private else public(entry)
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


def public(log_entry: LogEntry) -> LogEntry:
    """Without any text but the fixed words that are listed as safe to show."""
    fields = structs.asdict(log_entry).items()
    typed = {name: "" for name, value in fields if isinstance(value, str) and name not in _FIXED_WORDS}
    return structs.replace(log_entry, **typed) if typed else log_entry


def is_staff_at(match: Match, actor: Actor) -> bool:
    """Whether they may read what staff have typed about it."""
    is_own = actor.organization_id == match.competition.event.organization_id
    has_slip = actor.holds is not None and actor.holds == match.table_id
    return has_slip or (is_own and actor.has_role(match.event_id, "organizer", "umpire"))
