"""An entry says that it has paid by UPI, and the desk checks."""

from collections import defaultdict

from msgspec.structs import replace
from sqlalchemy import select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.tables import Entry
from tourney.events.tables import Event
from tourney.fees.balances import balance_of
from tourney.fees.ledger import first_receipts, ledger, may_repeat
from tourney.fees.references import plain_reference
from tourney.fees.schemas import (
    EntryFeesView,
    NewPayment,
    NewPaymentClaim,
    PaymentClaimConfirmation,
    PaymentClaimView,
)
from tourney.fees.service import may_be_repeated, pay
from tourney.fees.settings import upi_link
from tourney.fees.tables import Payment, PaymentClaim, Share
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.shapes import view_from

MOST_OPEN_CLAIMS = 5


def make_claim(tx: Tx, entry_id: str, new: NewPaymentClaim, by: Actor) -> PaymentClaim:
    """Quoting the same reference again changes nothing."""
    entry = tx.find(Entry, entry_id)
    tx.lock(Event, entry.event_id)
    reference = plain_reference(new.reference)
    if not reference:
        raise Impossible(_("Type the reference that your payment app shows, usually 12 digits."), "reference")
    standing = tx.scalars(
        select(PaymentClaim).where(PaymentClaim.entry_id == entry.id, PaymentClaim.status != "rejected")
    ).all()
    if same := next((claim for claim in standing if claim.plain_reference == reference), None):
        return same
    if sum(claim.status == "open" for claim in standing) >= MOST_OPEN_CLAIMS:
        raise NotNow(_("The desk has yet to check your other references. Please see them."), "reference")
    amount = new.amount or balance_of(tx, entry).outstanding
    if not amount:
        raise NotNow(_("%(name)s has nothing to pay.", name=entry.name), "reference")
    note(tx, entry.event_id, by, Action.claimed_payment, name=entry.name)
    claim = PaymentClaim(
        entry=entry, amount=amount, reference=new.reference, plain_reference=reference, at=tx.now
    )
    claim.event_id = entry.event_id
    return tx.insert(claim)


def confirm(tx: Tx, claim_id: str, seen: PaymentClaimConfirmation, by: Actor) -> Payment:
    claim = _open(tx, claim_id)
    if (twin := claim_view(tx, claim).may_repeat) and not seen.allow_reused:
        raise may_be_repeated(twin)
    payment = NewPayment(
        amount=seen.amount or claim.amount,
        method=claim.method,
        reference=claim.reference,
        allow_reused=seen.allow_reused,
    )
    return pay(tx, claim.entry_id, payment, by)


def reject(tx: Tx, claim_id: str, by: Actor) -> PaymentClaim:
    claim = _open(tx, claim_id)
    claim.status = "rejected"
    note(tx, claim.event_id, by, Action.rejected_payment_claim, name=claim.entry.name)
    return claim


def _open(tx: Tx, claim_id: str) -> PaymentClaim:
    tx.lock(Event, tx.find(PaymentClaim, claim_id).event_id)
    claim = tx.lock(PaymentClaim, claim_id)
    if claim.status != "open":
        raise NotNow(_("The claim of %(name)s has been dealt with already.", name=claim.entry.name))
    return claim


def claims_of(tx: Tx, event_id: str, entry_id: str | None = None) -> list[PaymentClaimView]:
    """Oldest first."""
    query = select(PaymentClaim, Entry.name).join(PaymentClaim.entry).where(PaymentClaim.event_id == event_id)
    if entry_id is not None:
        query = query.where(PaymentClaim.entry_id == entry_id)
    rows = tx.execute(query.order_by(PaymentClaim.at, Entry.number, PaymentClaim.id)).all()
    references = [
        claim.plain_reference for claim, _name in rows if claim.status == "open" and claim.reference
    ]
    receipts = first_receipts(tx, event_id, references)
    quoted_by = defaultdict(set)
    quoting = select(PaymentClaim.plain_reference, PaymentClaim.entry_id).where(
        PaymentClaim.event_id == event_id,
        PaymentClaim.status == "open",
        PaymentClaim.plain_reference.in_(references),
    )
    for reference, entry in tx.execute(quoting):
        quoted_by[reference].add(entry)
    reused = {reference for reference in references if reference in receipts or len(quoted_by[reference]) > 1}
    paid = select(Share.entry_id).join(PaymentClaim, PaymentClaim.entry_id == Share.entry_id)
    have_paid = (
        set(tx.scalars(paid.where(PaymentClaim.event_id == event_id, PaymentClaim.status == "open")))
        if rows
        else set()
    )

    def twin_of(claim: PaymentClaim) -> int | None:
        if claim.status != "open" or claim.entry_id not in have_paid:
            return None
        own, owed = ledger(tx, event_id, claim.entry_id), balance_of(tx, claim.entry).outstanding
        return may_repeat(own, owed, claim.method, claim.amount, is_quoted=True)

    return [
        view_from(
            PaymentClaimView,
            claim,
            entry=claim.entry_id,
            name=name,
            may_repeat=twin_of(claim),
            reused=claim.status == "open" and claim.plain_reference in reused,
        )
        for claim, name in rows
    ]


def claim_view(tx: Tx, claim: PaymentClaim) -> PaymentClaimView:
    return next(view for view in claims_of(tx, claim.event_id, claim.entry_id) if view.id == claim.id)


def fees_of(tx: Tx, entry: Entry, *, private: bool = False) -> EntryFeesView:
    """What the desk noted on a receipt is `private`."""
    balance, rows = balance_of(tx, entry), ledger(tx, entry.event_id, entry.id)
    shown = rows if private else [replace(row, reason="", payer="", reference="") for row in rows]
    return EntryFeesView(
        balance, shown, claims_of(tx, entry.event_id, entry.id), upi_link(tx, entry, balance.outstanding)
    )
