"""Which entries a draw takes."""

from collections.abc import Sequence

from sqlalchemy import select

from engine.formats import Entrant
from tourney.competition.draws.schemas import NewDraw
from tourney.entries.tables import Entry
from tourney.events.tables import Competition
from tourney.fees.balances import balances
from tourney.storage.transaction import Tx


def accepted(tx: Tx, competition: Competition) -> Sequence[Entry]:
    query = select(Entry).where(Entry.competition_id == competition.id, Entry.status == "accepted")
    return tx.scalars(query.order_by(Entry.number)).all()


def names_in(tx: Tx, competition_id: str) -> dict[str, str]:
    query = select(Entry.id, Entry.name).where(Entry.competition_id == competition_id).order_by(Entry.number)
    return dict(tx.execute(query).all())


def entrant_of(entry: Entry) -> Entrant:
    return Entrant(entry.id, entry.seed, next((player.club for player in entry.players if player.club), None))


def passed_over(tx: Tx, competition: Competition, entries: Sequence[Entry], request: NewDraw) -> list[str]:
    owing = unpaid(tx, competition) if request.paid_only else set()
    return [e.id for e in entries if e.id in owing or (request.present_only and e.checked_in_at is None)]


def unpaid(tx: Tx, competition: Competition) -> set[str]:
    found = balances(tx, competition.event_id).items()
    return {id for id, balance in found if balance.outstanding and balance.competition == competition.id}
