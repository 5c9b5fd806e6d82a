"""The amounts that come with an imported sheet of entries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import insert, select

from engine.refusals import NotNow
from engine.words import _
from tourney.entries.tables import Entry, Import
from tourney.events.tables import Event
from tourney.fees.balances import balances, spread
from tourney.fees.ledger import plain_reference, reversals
from tourney.fees.service import add_rows, opposite, take_receipt_numbers
from tourney.fees.settings import UPI_CURRENCY
from tourney.fees.tables import Payment, PaymentClaim, Share
from tourney.storage.columns import InEvent, new_id
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

_UPI_REFERENCE = re.compile(r"\d{12}")


@dataclass(frozen=True)
class SheetPayment:
    """What an imported sheet says that a row's entries paid. With no `amount`, it means their whole fees."""

    entry_ids: list[str]
    amount: int | None
    method: str | None
    reference: str | None
    confirmed: bool
    """The organizer vouches for it. Otherwise it is only a claim."""


def record(tx: Tx, import_id: str, paid: Sequence[SheetPayment], by: Actor) -> None:
    """A reference that the sheet repeats is kept, and shows as reused. Rows go in together, for speed."""
    event = tx.find(Event, tx.find(Import, import_id).event_id)
    owing = balances(tx, event.id)
    rows: dict[type[InEvent], list[dict[str, object]]] = {Payment: [], Share: [], PaymentClaim: []}
    for one in paid:
        covered = [owing[entry_id] for entry_id in one.entry_ids]
        amount = sum(balance.fee for balance in covered) if one.amount is None else one.amount
        parts, how = list(spread(amount, covered)), _how(one, event.currency) | {"at": tx.now}
        if not one.confirmed:
            rows[PaymentClaim] += [how | {"entry_id": of.entry, "amount": part} for of, part in parts]
        elif parts:
            id = new_id()
            receipt = {"id": id, "client_id": _client_id_prefix(import_id) + id}
            rows[Payment].append(how | receipt | {"kind": "payment", "collector": by.name})
            rows[Share] += [
                {"payment_id": id, "number": n, "entry_id": of.entry, "entry_name": of.name, "paid": part}
                for n, (of, part) in enumerate(parts)
            ]
    for number, row in zip(
        take_receipt_numbers(tx, event.id, len(rows[Payment])), rows[Payment], strict=True
    ):
        row["number"] = number
    for kind, values in rows.items():
        if values:
            tx.connection().execute(insert(kind).values(event_id=event.id), values)


def _how(paid: SheetPayment, currency: str) -> dict[str, object]:
    reference = plain_reference(paid.reference or "")
    is_upi = currency == UPI_CURRENCY and _UPI_REFERENCE.fullmatch(reference)
    method = paid.method or ("upi" if is_upi else "other")
    return {"method": method, "reference": paid.reference or "", "plain_reference": reference}


def take_back(tx: Tx, import_id: str, by: Actor) -> None:
    query = (
        select(Payment)
        .where(Payment.client_id.startswith(_client_id_prefix(import_id)))
        .order_by(Payment.number)
    )
    if rows := tx.scalars(query).all():
        undone = reversals(tx, rows[0].event_id)
        reason = _("%(name)s undid the import.", name=by.name)
        add_rows(tx, rows[0].event_id, [opposite(row, reason) for row in rows if row.number not in undone])


def check_nothing_is_held(tx: Tx, entry_ids: Sequence[str]) -> None:
    owing = balances(tx, tx.find(Entry, entry_ids[0]).event_id, entry_ids) if entry_ids else {}
    for entry_id in entry_ids:
        if owing[entry_id].paid:
            message = _(
                "%(name)s has paid. Refund or reverse that first, or withdraw the entry instead.",
                name=owing[entry_id].name,
            )
            raise NotNow(message)


def _client_id_prefix(import_id: str) -> str:
    # A client's own id cannot hold a tab, so it is never mistaken for one of these.
    return f"import\t{import_id}\t"
