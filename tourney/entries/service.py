"""Adding entries, and changing where they stand."""

from typing import Literal

from sqlalchemy import func, select

from engine.refusals import Impossible, NotNow
from engine.words import N_, _
from tourney.access.actors import Actor
from tourney.access.history import note
from tourney.entries.schemas import NewEntry, NewPlayer
from tourney.entries.tables import Entry, Member, Player
from tourney.events.tables import Competition
from tourney.transaction import Tx


def entries_of(tx: Tx, competition_id: str) -> list[Entry]:
    return list(
        tx.scalars(select(Entry).where(Entry.competition_id == competition_id).order_by(Entry.number))
    )


def add_entry(tx: Tx, competition_id: str, new: NewEntry, by: Actor) -> Entry:
    competition = tx.lock(Competition, competition_id)
    players = [_player(tx, competition.event.organization_id, player) for player in new.players]
    last = tx.scalar(select(func.max(Entry.number)).where(Entry.competition_id == competition.id))
    entry = Entry(
        event_id=competition.event_id,
        competition=competition,
        number=(last or 0) + 1,
        name=new.name or " & ".join(player.name for player in players),
        seed=new.seed,
        created_at=tx.now,
        members=[
            Member(event_id=competition.event_id, player=player, number=number)
            for number, player in enumerate(players)
        ],
    )
    note(tx, entry.event_id, by, N_("Entered %(name)s."), name=entry.name)
    return tx.insert(entry)


def mark_out(tx: Tx, entry: Entry, status: Literal["withdrawn", "disqualified"]) -> None:
    """The caller holds the competition's lock, and settles the entry's matches."""
    if entry.left_at is not None:
        raise NotNow(_("%(name)s has already left the competition.", name=entry.name))
    entry.status, entry.left_at = status, tx.now


def mark_back(tx: Tx, entry: Entry) -> None:
    """Undo `mark_out`."""
    if entry.left_at is None:
        raise NotNow(_("%(name)s has not left the competition.", name=entry.name))
    entry.status, entry.left_at = "accepted", None


def _player(tx: Tx, organization_id: str, new: NewPlayer) -> Player:
    if new.id is None:
        if new.name is None:
            raise Impossible(_("Each player needs a name."), "players")
        return Player(
            organization_id=organization_id, name=new.name, phone=new.phone, email=new.email, club=new.club
        )
    known = tx.get(Player, new.id)
    if known is None or known.organization_id != organization_id:
        raise Impossible(_("That player is not known. Give a name to add a new one."), "players")
    return known
