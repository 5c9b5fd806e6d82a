"""The amounts that come with an imported sheet of entries."""

import re
from collections.abc import Sequence

from sqlalchemy import select

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actors import Actor
from tourney.entries.hooks import SheetPayment
from tourney.entries.tables import Entry
from tourney.events.tables import Event
from tourney.fees.balances import balances
from tourney.fees.ledger import method_names, plain, reversals
from tourney.fees.service import add_rows, opposite
from tourney.fees.tables import Method, Payment, PaymentClaim, Share
from tourney.transaction import Tx

_UPI_REFERENCE = re.compile(r"\d{12}")


def record(tx: Tx, import_id: str, paid: Sequence[SheetPayment], by: Actor) -> None:
    """A reference that the sheet repeats is kept, and shows as reused."""
    if not paid:
        return
    event_id = tx.find(Entry, paid[0].entry_id).event_id
    owing = balances(tx, event_id)
    in_rupees = tx.find(Event, event_id).currency == "INR"
    methods: dict[str | None, Method] = {method: method for method in method_names()}
    rows = []
    for one in paid:
        balance, reference = owing[one.entry_id], one.reference or ""
        amount = balance.fee if one.amount is None else one.amount
        is_upi = in_rupees and not one.method and _UPI_REFERENCE.fullmatch(plain(reference))
        how = {
            "method": "upi" if is_upi else methods.get(one.method, "other"),
            "reference": reference,
            "plain_reference": plain(reference),
        }
        if amount > 0 and one.confirmed:
            share = Share(entry_id=one.entry_id, entry_name=balance.name, paid=amount)
            client_id = _client_id_prefix(import_id) + one.entry_id
            rows.append(
                Payment(kind="payment", collector=by.name, client_id=client_id, shares=[share], **how)
            )
        elif amount > 0:
            tx.add(PaymentClaim(event_id=event_id, entry_id=one.entry_id, amount=amount, at=tx.now, **how))
    add_rows(tx, event_id, rows)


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
    owing = balances(tx, tx.find(Entry, entry_ids[0]).event_id) if entry_ids else {}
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
