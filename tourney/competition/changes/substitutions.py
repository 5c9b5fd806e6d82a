"""A substitute takes over whatever the player who leaves had still to play."""

from tourney.competition import lifecycle
from tourney.entries import substitutions
from tourney.entries.schemas import NewSubstitution
from tourney.entries.tables import Entry, Substitution
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def substitute(tx: Tx, entry_id: str, new: NewSubstitution, by: Actor) -> Substitution:
    made = substitutions.substitute(tx, entry_id, new, by)
    lifecycle.settle(tx, tx.find(Entry, entry_id).competition, by)
    return made
