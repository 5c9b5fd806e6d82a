"""Who may write a match's log."""

from sqlalchemy import bindparam, select

from tourney.access.guards import Guard
from tourney.access.permissions import Path, Permission
from tourney.competition.matches.tables import Match
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

_ITS_TABLE = select(Match.table_id).where(Match.id == bindparam("match_id"))


def holds_its_tables_slip(tx: Tx, actor: Actor, path: Path) -> bool:
    return actor.holds is not None and tx.connection().scalar(_ITS_TABLE, dict(path)) == actor.holds


umpires_this_match = Guard(Permission(("organizer", "umpire"), or_else=holds_its_tables_slip))
