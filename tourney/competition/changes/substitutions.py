"""A substitute takes over whatever the player who leaves had still to play."""

from sqlalchemy import select

from tourney.competition import lifecycle
from tourney.competition.matches.queries import rubbers_of
from tourney.competition.matches.tables import Match
from tourney.competition.ties.tables import LineUp
from tourney.entries import substitutions
from tourney.entries.schemas import NewSubstitution
from tourney.entries.tables import Entry, Substitution
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def substitute(tx: Tx, entry_id: str, new: NewSubstitution, by: Actor) -> Substitution:
    made = substitutions.substitute(tx, entry_id, new, by)
    for line_up in tx.scalars(select(LineUp).filter_by(entry_id=entry_id)).all():
        named = list(line_up.rubbers)
        for rubber in rubbers_of(tx, tx.find(Match, line_up.match_id)):
            if not rubber.has_started:
                players = named[rubber.number - 1]
                named[rubber.number - 1] = [
                    made.joining.id if id == made.leaving.id else id for id in players
                ]
        line_up.rubbers = named
    lifecycle.settle(tx, tx.find(Entry, entry_id).competition, by)
    return made
