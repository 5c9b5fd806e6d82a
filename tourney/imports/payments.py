"""The amounts that come with an imported sheet of entries."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import delete, select

from engine.refusals import NotNow
from engine.words import _
from tourney.entries.sheets import SheetEntry
from tourney.entries.tables import Import
from tourney.fees.balances import balances, spread
from tourney.fees.ledger import first_receipts, reversals
from tourney.fees.references import plain_reference
from tourney.fees.service import add_rows, opposite, take_receipt_numbers
from tourney.fees.settings import UPI_CURRENCY
from tourney.fees.tables import Payment, PaymentClaim, Share
from tourney.storage.bulk import insert_rows
from tourney.storage.columns import InEvent, new_id
from tourney.storage.transaction import Tx, batches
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


def payment_of(row: SheetEntry, entry_id: str, digits: int, vouched: bool) -> SheetPayment:
    amount = round(row.amount.scaleb(digits)) if row.amount else None
    return SheetPayment([entry_id], amount, row.method, row.payment_ref, vouched and row.says_paid)


def says_more(row: SheetEntry, before: SheetEntry | None) -> bool:
    """Whether a row tells of money, and not as it did when it was last imported."""
    said = [(one.says_paid, one.amount, one.payment_ref) for one in (row, before) if one]
    return bool(row.says_paid or row.payment_ref) and len(set(said)) == len(said)


def unreported(tx: Tx, event_id: str, paid: Sequence[SheetPayment]) -> list[SheetPayment]:
    """A row gives all that an entry has paid, so take off what the desk has heard of already."""
    owing = balances(tx, event_id) if paid else {}
    claimed: Counter[str] = Counter()
    quoted = set()
    for claim in tx.scalars(select(PaymentClaim).filter_by(event_id=event_id)) if paid else ():
        claimed[claim.entry_id] += claim.amount if claim.status == "open" else 0
        quoted.add((claim.entry_id, claim.plain_reference))
    receipts = (
        select(Share.entry_id, Payment.plain_reference).join(Payment).where(Payment.event_id == event_id)
    )
    undone = [*reversals(tx, event_id)]
    quoted |= {
        (entry or "", reference)
        for entry, reference in tx.execute(receipts.where(Payment.number.not_in(undone)))
    }
    found = []
    for one in paid:
        whole = (
            sum(max(0, owing[id].fee - owing[id].waived) for id in one.entry_ids)
            if one.amount is None
            else one.amount
        )
        rest = whole - sum(owing[id].paid + claimed[id] for id in one.entry_ids)
        if rest > 0:
            is_known = (one.entry_ids[0], plain_reference(one.reference or "")) in quoted
            found.append(replace(one, amount=rest, reference=None if is_known else one.reference))
    return found


def record(tx: Tx, sheet: Import, paid: Sequence[SheetPayment], by: Actor) -> None:
    """A reference that is on a receipt already makes only a claim. Rows go in together, for speed."""
    event = sheet.competition.event
    owing = balances(tx, event.id)
    used = {
        reference
        for batch in batches(paid)
        for reference in first_receipts(tx, event.id, [plain_reference(one.reference or "") for one in batch])
    }
    rows: dict[type[InEvent], list[dict[str, object]]] = {Payment: [], Share: [], PaymentClaim: []}
    for one in unreported(tx, event.id, paid):
        parts = list(spread(one.amount or 0, [owing[entry_id] for entry_id in one.entry_ids]))
        how, reference = _how(one, event.currency) | {"at": tx.now}, plain_reference(one.reference or "")
        if not one.confirmed or (reference and reference in used):
            rows[PaymentClaim] += [
                how | {"entry_id": of.entry, "amount": part, "import_id": sheet.id} for of, part in parts
            ]
            continue
        used.add(reference)
        id = new_id()
        receipt = {"id": id, "client_id": _client_id_prefix(sheet.id) + id, "kind": "payment"}
        rows[Payment].append(how | receipt | {"collector": by.name, "collector_login": by.login})
        rows[Share] += [
            {"payment_id": id, "number": n, "entry_id": of.entry, "entry_name": of.name, "paid": part}
            for n, (of, part) in enumerate(parts)
        ]
    for number, row in zip(
        take_receipt_numbers(tx, event.id, len(rows[Payment])), rows[Payment], strict=True
    ):
        row["number"] = number
    for kind, values in rows.items():
        insert_rows(tx, kind, values, event_id=event.id)


def _how(paid: SheetPayment, currency: str) -> dict[str, object]:
    reference = plain_reference(paid.reference or "")
    is_upi = currency == UPI_CURRENCY and _UPI_REFERENCE.fullmatch(reference)
    method = paid.method or ("upi" if is_upi else "other")
    return {"method": method, "reference": paid.reference or "", "plain_reference": reference}


def take_back(tx: Tx, import_id: str, by: Actor) -> None:
    tx.execute(delete(PaymentClaim).filter_by(import_id=import_id, status="open"))
    query = (
        select(Payment)
        .where(Payment.client_id.startswith(_client_id_prefix(import_id)))
        .order_by(Payment.number)
    )
    if rows := tx.scalars(query).all():
        undone = reversals(tx, rows[0].event_id)
        reason = _("%(name)s undid the import.", name=by.name)
        standing = [row for row in rows if row.number not in undone]
        add_rows(tx, rows[0].event_id, [opposite(row, reason) for row in standing], by)
        owing = balances(tx, rows[0].event_id)
        if short := next((one for one in owing.values() if one.paid < 0), None):
            raise NotNow(_("%(name)s has had some of this back. Reverse that refund first.", name=short.name))


def _client_id_prefix(import_id: str) -> str:
    # A client's own id cannot hold a tab, so it is never mistaken for one of these.
    return f"import\t{import_id}\t"
