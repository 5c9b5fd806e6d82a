"""Who may see a pad, and who may score their own match."""

from sqlalchemy import select

from tourney.access.guards import Guard
from tourney.access.permissions import Path, Permission
from tourney.competition.log.guards import holds_its_tables_slip
from tourney.competition.matches.tables import Side
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def _is_seated(tx: Tx, actor: Actor, path: Path) -> bool:
    seat = select(Side.id).where(Side.match_id == path["match_id"], Side.entry_id == actor.holds)
    return actor.holds is not None and tx.scalar(seat) is not None


def _is_at_the_table(tx: Tx, actor: Actor, path: Path) -> bool:
    return holds_its_tables_slip(tx, actor, path) or _is_seated(tx, actor, path)


def _holds_its_slip(_tx: Tx, actor: Actor, path: Path) -> bool:
    return actor.holds == path["table_id"]


umpires_this_table = Guard(Permission(("organizer", "umpire"), or_else=_holds_its_slip))
scores_this_match = Guard(Permission(("organizer", "umpire"), or_else=_is_at_the_table))
plays_this_match = Guard(Permission(("organizer",), or_else=_is_seated))
