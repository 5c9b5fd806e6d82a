"""Replacing a player, on the record."""

from sqlalchemy import select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.members import check_free
from tourney.entries.names import refresh_entries_of
from tourney.entries.recognition import are_told_apart, find_player, playing_as
from tourney.entries.schemas import NewSubstitution
from tourney.entries.service import lock_entry
from tourney.entries.tables import Entry, Player, Substitution
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def substitute(tx: Tx, entry_id: str, new: NewSubstitution, by: Actor) -> Substitution:
    entry = lock_entry(tx, entry_id)
    member = next((member for member in entry.members if member.player_id == new.leaving), None)
    if member is None:
        raise Impossible(_("That player is not in %(name)s. Choose one who is.", name=entry.name), "leaving")
    leaving = member.player
    joining = find_player(tx, entry.competition, new.joining, None, "joining.", by, recognise=True)
    check_free(tx, entry.competition_id, joining, None, "joining.name")
    if not (new.joining.id or new.joining.namesake):
        _check_no_rival_is_meant(tx, entry, joining)
    member.player = joining
    made = Substitution(
        event_id=entry.event_id,
        entry_id=entry.id,
        leaving=leaving,
        joining=joining,
        reason=new.reason,
        at=tx.now,
    )
    note(
        tx,
        entry.event_id,
        by,
        Action.substituted,
        joining=joining.name,
        leaving=leaving.name,
        name=entry.name,
    )
    tx.insert(made)
    refresh_entries_of(tx, [joining])
    return made


def _check_no_rival_is_meant(tx: Tx, entry: Entry, joining: Player) -> None:
    for rival, theirs in playing_as(tx, entry.competition_id, joining.name_key).items():
        if not are_told_apart(rival, joining):
            message = _(
                "%(player)s already plays in %(team)s. If this is someone else of the same name, say so.",
                player=rival.name,
                team=theirs.name,
            )
            raise NotNow(message, "joining.namesake")


def substitutions_of(tx: Tx, entry_id: str) -> list[Substitution]:
    return list(tx.scalars(select(Substitution).filter_by(entry_id=entry_id).order_by(Substitution.at)))
