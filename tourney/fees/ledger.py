"""Reading the ledger: its rows as people see them, and the cash-up."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sqlalchemy import Select, func, select

from engine.words import N_, _
from tourney.fees.schemas import CashUpLineView, CashUpView, PaymentShareView, PaymentView
from tourney.fees.tables import Kind, Method, Payment, Share
from tourney.storage.transaction import Tx
from tourney.web.shapes import view_from

_METHODS: Mapping[Method, str] = {
    "cash": N_("Cash"),
    "upi": N_("UPI"),
    "card": N_("Card"),
    "bank": N_("Bank transfer"),
    "other": N_("Other"),
}
_KINDS: Mapping[Kind, str] = {
    "payment": N_("Payment"),
    "refund": N_("Refund"),
    "waiver": N_("Waiver"),
    "gift": N_("Gift"),
    "reversal": N_("Reversal"),
}


def method_names() -> dict[Method, str]:
    return {method: _(name) for method, name in _METHODS.items()}


def kind_names() -> dict[Kind, str]:
    return {kind: _(name) for kind, name in _KINDS.items()}


def last_receipt_number(tx: Tx, event_id: str) -> int:
    return tx.scalar(select(func.max(Payment.number)).filter_by(event_id=event_id)) or 0


def reversals(tx: Tx, event_id: str) -> dict[int | None, int]:
    """The number of each reversal, by the number of the row it cancels."""
    query = select(Payment.reverses, Payment.number).where(Payment.event_id == event_id)
    return dict(tx.execute(query.where(Payment.kind == "reversal")).all())


def first_receipts(tx: Tx, event_id: str, references: Sequence[str]) -> dict[str, int]:
    """For each plain reference that is on a payment which stands, the first such receipt's number."""
    wanted = set(references) - {""}
    if not wanted:
        return {}
    query = select(Payment.plain_reference, Payment.number).where(
        Payment.event_id == event_id, Payment.kind == "payment", Payment.plain_reference.in_(wanted)
    )
    undone = reversals(tx, event_id)
    found = tx.execute(query.order_by(Payment.number.desc()))
    return {reference: number for reference, number in found if number not in undone}


def rows_of(event_id: str, entry_id: str | None = None) -> Select[Payment]:
    query = select(Payment).where(Payment.event_id == event_id).order_by(Payment.number)
    if entry_id is None:
        return query
    return query.where(Payment.id.in_(select(Share.payment_id).where(Share.entry_id == entry_id)))


def ledger(tx: Tx, event_id: str, entry_id: str | None = None) -> list[PaymentView]:
    """Oldest first."""
    return _views(tx, event_id, tx.scalars(rows_of(event_id, entry_id)).all())


def receipt(tx: Tx, payment: Payment) -> PaymentView:
    return _views(tx, payment.event_id, [payment])[0]


def _views(tx: Tx, event_id: str, rows: Sequence[Payment]) -> list[PaymentView]:
    undone = reversals(tx, event_id)
    first = first_receipts(tx, event_id, [row.plain_reference for row in rows])
    people = select(Payment.collector, Payment.collector_login).filter_by(event_id=event_id).distinct()
    namesakes = Counter(name for name, login in tx.execute(people) if login)
    return [
        view_from(
            PaymentView,
            row,
            collector=f"{row.collector} ({row.collector_login})"
            if row.collector_login and namesakes[row.collector] > 1
            else row.collector,
            shares=[
                PaymentShareView(one.entry_id, one.entry_name, one.paid, one.waived, one.given)
                for one in row.shares
            ],
            reversed_by=undone.get(row.number),
            reused=row.number not in undone and first.get(row.plain_reference, row.number) < row.number,
        )
        for row in rows
    ]


def cash_up(rows: Sequence[PaymentView]) -> CashUpView:
    """What each collector should hold by each method. A reversed row and its reversal are left out."""
    lines: dict[tuple[str, Method], CashUpLineView] = {}
    by_method: Counter[Method] = Counter()
    for row in rows:
        if row.method is None or row.reverses or row.reversed_by:
            continue
        line = lines.setdefault(
            (row.collector, row.method), CashUpLineView(row.collector, row.method, 0, 0, 0)
        )
        line.taken += max(0, row.amount)
        line.refunded += max(0, -row.amount)
        line.net += row.amount
        by_method[row.method] += row.amount
    return CashUpView(
        [lines[key] for key in sorted(lines)], dict(sorted(by_method.items())), by_method.total()
    )


def may_repeat(
    receipts: Sequence[PaymentView], owed: int, method: Method, amount: int, *, is_quoted: bool
) -> int | None:
    """The receipt of an entry that may be this same money, as one of the two has no reference."""
    for row in receipts:
        if row.kind == "payment" and not row.reversed_by and not (row.reference and is_quoted):
            is_twin = (row.method, row.amount) == (method, amount)
            if (is_twin or amount > owed) if is_quoted else (is_twin and not owed):
                return row.number
    return None
