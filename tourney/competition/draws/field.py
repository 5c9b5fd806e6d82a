"""Which entries a draw takes."""

from collections.abc import Sequence, Set

from sqlalchemy import func, select

from engine.formats import Entrant
from tourney.competition.draws.schemas import NewDraw
from tourney.competition.draws.tables import LeftOut, Need
from tourney.entries.tables import Entry
from tourney.events.tables import Competition
from tourney.fees.tables import Share
from tourney.storage.transaction import Tx, batches


def accepted(tx: Tx, competition: Competition, *, but: Set[str] = frozenset()) -> Sequence[Entry]:
    query = select(Entry.id).where(Entry.competition_id == competition.id, Entry.status == "accepted")
    ids = [id for id in tx.scalars(query.order_by(Entry.number)) if id not in but]
    in_order = select(Entry).order_by(Entry.number)
    return [entry for batch in batches(ids) for entry in tx.scalars(in_order.where(Entry.id.in_(batch)))]


def names_in(tx: Tx, competition_id: str) -> dict[str, str]:
    query = select(Entry.id, Entry.name).where(Entry.competition_id == competition_id).order_by(Entry.number)
    return dict(tx.execute(query).all())


def entrant_of(entry: Entry) -> Entrant:
    club = next((player.club for player in entry.players if player.club), None)
    nation = next((player.nation for player in entry.players if player.nation), None)
    return Entrant(entry.id, entry.seed, club, nation=nation)


def passed_over(
    tx: Tx, competition: Competition, entries: Sequence[Entry], earlier: LeftOut, asked: NewDraw
) -> LeftOut:
    """Those that lack what this draw asks for, or still lack what an earlier one did."""
    wanted: dict[Need, bool] = {"paid": asked.paid_only, "present": asked.present_only}
    owing = unpaid(tx, competition) if asked.paid_only or earlier else set()

    def lacks(entry: Entry) -> tuple[Need, ...]:
        has = {"paid": entry.id not in owing, "present": entry.checked_in_at is not None}
        needs = (need for need in wanted if wanted[need] or need in earlier.get(entry.id, ()))
        return tuple(need for need in needs if not has[need])

    return {entry.id: lacking for entry in entries if (lacking := lacks(entry))}


def unpaid(tx: Tx, competition: Competition) -> set[str]:
    """Accepted entries whose payments and waivers fall short of their fees."""
    settled = select(func.sum(Share.paid + Share.waived)).where(Share.entry_id == Entry.id).scalar_subquery()
    accepted = select(Entry.id).filter_by(competition_id=competition.id, status="accepted")
    return set(tx.scalars(accepted.where(Entry.fee > func.coalesce(settled, 0))))
