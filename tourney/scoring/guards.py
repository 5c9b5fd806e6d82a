"""Who may write a match's log."""

from sqlalchemy import select

from tourney.access.actors import Actor
from tourney.access.rules import Path, Rule
from tourney.matches.tables import Match
from tourney.transaction import Tx
from tourney.web.guards import Guard


def holds_its_tables_slip(tx: Tx, actor: Actor, path: Path) -> bool:
    on_table = select(Match.table_id).where(Match.id == path["match_id"])
    return actor.holds is not None and tx.scalar(on_table) == actor.holds


umpires_this_match = Guard(Rule(("organizer", "umpire"), or_else=holds_its_tables_slip))
