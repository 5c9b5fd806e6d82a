"""Which entries a draw takes."""

from collections.abc import Sequence

from sqlalchemy import select

from engine.formats import Entrant
from tourney.draws.schemas import NewDraw
from tourney.entries.tables import Entry
from tourney.events.tables import Competition
from tourney.transaction import Tx


def accepted(tx: Tx, competition: Competition) -> Sequence[Entry]:
    query = select(Entry).where(Entry.competition_id == competition.id, Entry.status == "accepted")
    return tx.scalars(query.order_by(Entry.number)).all()


def names_in(tx: Tx, competition_id: str) -> dict[str, str]:
    query = select(Entry.id, Entry.name).where(Entry.competition_id == competition_id).order_by(Entry.number)
    return dict(tx.execute(query).all())


def entrant_of(entry: Entry) -> Entrant:
    return Entrant(entry.id, entry.seed, next((player.club for player in entry.players if player.club), None))


def passed_over(tx: Tx, competition: Competition, entries: Sequence[Entry], request: NewDraw) -> list[str]:
    return [entry.id for entry in entries if request.present_only and entry.checked_in_at is None]
