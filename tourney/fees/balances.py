"""What each entry owes, always worked out from the ledger."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from sqlalchemy import func, select

from tourney.competition.matches.tables import Side
from tourney.competition.standings.service import is_over
from tourney.entries.places import is_drawn
from tourney.entries.tables import UNPLACED, Entry, Member, Player
from tourney.events.tables import Competition, Event
from tourney.fees.schemas import BalanceView, EventFeesView
from tourney.fees.tables import Share
from tourney.storage.transaction import Tx


def balances(tx: Tx, event_id: str, only: Sequence[str] | None = None) -> dict[str, BalanceView]:
    """By entry id, in order of competition and then of arrival.

    An entry owes its fee once it is accepted, unless it leaves or the competition ends before it has a place
    in a draw. One that is still waiting owes nothing, and what it paid is held until the draw.
    """
    event = tx.find(Event, event_id)
    entries = (
        select(Entry.id, Entry.name, Entry.status, Entry.left_at, Entry.left_a_draw, Entry.fee)
        .add_columns(
            Entry.competition_id, select(Side.id).where(Side.entry_id == Entry.id).exists().label("is_seated")
        )
        .join(Competition, Competition.id == Entry.competition_id)
        .where(Entry.event_id == event_id if only is None else Entry.id.in_(only))
        .order_by(Competition.number, Entry.number)
    )
    ledger = (
        select(
            Share.entry_id, func.sum(Share.paid), func.sum(Share.waived), func.sum(Share.given), func.count()
        )
        .where(Share.event_id == event_id if only is None else Share.entry_id.in_(only))
        .group_by(Share.entry_id)
    )
    sums = {entry: [*map(int, figures)] for entry, *figures in tx.execute(ledger)}
    has_ended = cache(lambda id: is_over(tx, tx.find(Competition, id)))
    found = {}
    for entry in tx.execute(entries).all():
        paid, waived, given, rows = sums.get(entry.id, (0, 0, 0, 0))
        due = max(0, entry.fee - waived)
        if event.cancelled_at or (entry.left_at and not entry.left_a_draw):
            due = 0
        elif entry.status in UNPLACED:
            due = 0 if is_drawn(tx.find(Competition, entry.competition_id)) else min(due, paid)
        elif not entry.is_seated and not entry.left_at and has_ended(entry.competition_id):
            due = 0
        due = max(due, min(paid, due + given))  # A gift takes only what would be refunded.
        owed = due - paid
        found[entry.id] = BalanceView(
            entry.id,
            entry.name,
            entry.competition_id,
            entry.fee,
            due,
            paid,
            waived,
            max(0, owed),
            max(0, -owed),
            rows,
        )
    return found


def balance_of(tx: Tx, entry: Entry) -> BalanceView:
    return balances(tx, entry.event_id, [entry.id])[entry.id]


def every_balance(tx: Tx, event_id: str) -> list[BalanceView]:
    """Also of entries that were removed after they paid."""
    removed = (
        select(Share.entry_name, func.sum(Share.paid), func.count())
        .where(Share.event_id == event_id, Share.entry_id.is_(None))
        .group_by(Share.entry_name)
        .order_by(Share.entry_name)
    )
    return [
        *balances(tx, event_id).values(),
        *(
            BalanceView(None, name, None, 0, 0, int(paid), 0, 0, int(paid), rows)
            for name, paid, rows in tx.execute(removed)
            if paid
        ),
    ]


def spread(amount: int, owing: Sequence[BalanceView]) -> Iterator[tuple[BalanceView, int]]:
    """Each entry's part of one payment. It settles them in order, and what is left over goes to the last."""
    for balance in owing:
        if part := amount if balance is owing[-1] else min(amount, balance.outstanding):
            amount -= part
            yield balance, part


def totals(event: Event, rows: Sequence[BalanceView]) -> EventFeesView:
    return EventFeesView(
        currency=event.currency,
        due=sum(row.due for row in rows),
        received=sum(row.paid for row in rows),
        outstanding=sum(row.outstanding for row in rows),
        to_refund=sum(row.to_refund for row in rows),
        waived=sum(row.waived for row in rows),
    )


def player_names(tx: Tx, event_id: str) -> dict[str, list[str]]:
    """By entry id, so that the desk can find a team by whoever comes to pay."""
    query = select(Member.entry_id, Player.name).join(Member.player).where(Member.event_id == event_id)
    names = defaultdict(list)
    for entry_id, name in tx.execute(query.order_by(Member.number)):
        names[entry_id].append(name)
    return dict(names)
