"""Who may write a match's log."""

from sqlalchemy import bindparam, select

from tourney.access.guards import Guard
from tourney.access.permissions import Path, Permission
from tourney.competition.matches.tables import Match
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

_ITS_TABLE = select(Match.table_id, Match.former_tables).where(Match.id == bindparam("match_id"))


def holds_its_tables_slip(tx: Tx, actor: Actor, path: Path) -> bool:
    return actor.holds is not None and tx.connection().scalar(_ITS_TABLE, dict(path)) == actor.holds


def _holds_a_slip_it_has_had(tx: Tx, actor: Actor, path: Path) -> bool:
    found = tx.connection().execute(_ITS_TABLE, dict(path)).first() if actor.holds else None
    return found is not None and actor.holds in (found.table_id, *(found.former_tables or ()))


umpires_this_match = Guard(Permission(("organizer", "umpire"), or_else=holds_its_tables_slip))
writes_this_log = Guard(Permission(("organizer", "umpire"), or_else=_holds_a_slip_it_has_had))
"""A pad that was offline when its match moved can still hand in what it holds."""
