"""Adding rows to the ledger. Each command holds the event's lock, which keeps receipt numbers in order."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import func, select, update

from engine.refusals import Impossible, NotNow
from engine.words import _, listed
from tourney.access.actions import Action
from tourney.access.actors import digest
from tourney.access.history import note
from tourney.entries.tables import Entry
from tourney.events.tables import Event
from tourney.fees.balances import balance_of, balances, spread
from tourney.fees.ledger import first_receipts, ledger, may_repeat, reversals
from tourney.fees.references import plain_reference
from tourney.fees.schemas import NewGift, NewPayment, NewRefund, NewReversal, NewSharedPayment, NewWaiver
from tourney.fees.tables import ClaimStatus, Kind, Payment, PaymentClaim, Share
from tourney.storage import marks
from tourney.storage.columns import Mark
from tourney.storage.transaction import Tx, entry_topic
from tourney.text.money import format_money
from tourney.text.refusals import NotAllowed
from tourney.web.actor import Actor

_HISTORY: dict[Kind, Action] = {
    "payment": Action.took_payment,
    "refund": Action.refunded,
    "waiver": Action.waived,
    "gift": Action.gave_refund,
    "reversal": Action.reversed_receipt,
}

Request = NewPayment | NewRefund | NewWaiver | NewGift


def pay(tx: Tx, entry_id: str, new: NewPayment, by: Actor) -> Payment:
    """Any amount is taken: less is a part payment, and more goes on the refund list."""
    entry = tx.find(Entry, entry_id)
    return _take(tx, tx.lock(Event, entry.event_id), [entry.id], new, by)


def pay_together(tx: Tx, event_id: str, new: NewSharedPayment, by: Actor) -> Payment:
    event = tx.lock(Event, event_id)
    entries = list(dict.fromkeys(new.entries))
    known = tx.scalar(select(func.count()).where(Entry.event_id == event_id, Entry.id.in_(entries)))
    if known != len(entries):
        raise Impossible(_("One of those entries is not in this event. Choose them again."), "entries")
    return _take(tx, event, entries, new, by)


def _take(tx: Tx, event: Event, entries: Sequence[str], new: NewPayment, by: Actor) -> Payment:
    row = _draft("payment", new, entries)
    if before := _sent_before(tx, event, row):
        return before
    row.method, row.payer = new.method, new.payer
    row.reference = new.reference or _claimed_reference(tx, entries, new)
    row.plain_reference = plain_reference(row.reference)
    first = first_receipts(tx, event.id, [row.plain_reference]).get(row.plain_reference)
    if first and not new.allow_reused:
        message = _(
            "The reference %(reference)s is already on receipt %(number)s. "
            "Check that the money came twice before you allow it again.",
            reference=row.reference,
            number=first,
        )
        raise NotNow(message, "reference", receipt=first)
    owing = balances(tx, event.id, entries)
    if new.method != "cash" and len(entries) == 1 and not new.allow_reused:
        receipts, owed = ledger(tx, event.id, entries[0]), owing[entries[0]].outstanding
        if twin := may_repeat(receipts, owed, new.method, new.amount, is_quoted=bool(row.reference)):
            raise may_be_repeated(twin)
    for balance, part in spread(new.amount, [owing[entry] for entry in entries]):
        row.shares.append(Share(entry_id=balance.entry, entry_name=balance.name, paid=part))
    _move_claims(tx, row, "open", "confirmed")
    return _append(tx, event, row, by)


def may_be_repeated(receipt: int) -> NotNow:
    message = _(
        "Receipt %(number)s may be this same money. Check that it came twice before you allow it again.",
        number=receipt,
    )
    return NotNow(message, "reference", receipt=receipt)


def _claimed_reference(tx: Tx, entries: Sequence[str], new: NewPayment) -> str:
    """Money that comes as an entry said it would is that transfer, though the desk typed no reference."""
    alike = select(PaymentClaim.reference).filter_by(status="open", method=new.method)
    claimed = alike.where(PaymentClaim.entry_id.in_(entries)).group_by(PaymentClaim.reference)
    fits = (func.sum(PaymentClaim.amount) == new.amount) | (func.max(PaymentClaim.amount) == new.amount)
    return tx.scalar(claimed.having(fits).order_by(func.min(PaymentClaim.at)).limit(1)) or ""


def refund(tx: Tx, entry_id: str, new: NewRefund, by: Actor) -> Payment:
    entry = tx.find(Entry, entry_id)
    event, row = tx.lock(Event, entry.event_id), _draft("refund", new, [entry.id])
    if before := _sent_before(tx, event, row):
        return before
    paid = balance_of(tx, entry).paid
    if new.amount > paid:
        message = _(
            "%(name)s has paid %(paid)s, and a refund cannot be more. Lower the amount.",
            name=entry.name,
            paid=format_money(paid, event.money),
        )
        raise NotNow(message, "amount")
    row.method, row.reason = new.method, new.reason
    row.shares = [Share(entry_id=entry.id, entry_name=entry.name, paid=-new.amount)]
    return _append(tx, event, row, by)


def waive(tx: Tx, entry_id: str, new: NewWaiver, by: Actor) -> Payment:
    entry = tx.find(Entry, entry_id)
    event, row = tx.lock(Event, entry.event_id), _draft("waiver", new, [entry.id])
    if before := _sent_before(tx, event, row):
        return before
    due = balance_of(tx, entry)
    amount = new.amount or due.outstanding
    if not amount:
        raise NotNow(
            _("%(name)s owes nothing. Give the amount of its fee to waive.", name=entry.name), "amount"
        )
    if amount > due.due:
        message = _(
            "The fee of %(name)s is %(due)s, and a waiver cannot be more. Lower the amount.",
            name=entry.name,
            due=format_money(due.due, event.money),
        )
        raise NotNow(message, "amount")
    row.reason = new.reason
    row.shares = [Share(entry_id=entry.id, entry_name=entry.name, waived=amount)]
    return _append(tx, event, row, by)


def give(tx: Tx, entry_id: str, new: NewGift, by: Actor) -> Payment:
    """The entry leaves its refund with the club. No money moves."""
    entry = tx.find(Entry, entry_id)
    event, row = tx.lock(Event, entry.event_id), _draft("gift", new, [entry.id])
    if before := _sent_before(tx, event, row):
        return before
    owed = balance_of(tx, entry).to_refund
    if not 0 < (new.amount or owed) <= owed:
        message = _(
            "%(name)s is owed %(amount)s, and cannot give more.",
            name=entry.name,
            amount=format_money(owed, event.money),
        )
        raise NotNow(message, "amount")
    row.shares = [Share(entry_id=entry.id, entry_name=entry.name, given=new.amount or owed)]
    return _append(tx, event, row, by)


def reverse(tx: Tx, payment_id: str, new: NewReversal, by: Actor) -> Payment:
    """Cancel a row that was a mistake, with one that is its opposite."""
    wrong = tx.find(Payment, payment_id)
    event = tx.lock(Event, wrong.event_id)
    if wrong.kind == "waiver" and not by.has_role(event.id, "organizer"):
        raise NotAllowed(_("Only an organizer can take a waiver back."))
    if wrong.kind == "reversal":
        raise NotNow(_("A reversal cannot be reversed. Record the first one again."))
    if wrong.number in reversals(tx, event.id):
        raise NotNow(_("Receipt %(number)s has been reversed already.", number=wrong.number))
    for share in wrong.shares:
        held = select(func.sum(Share.paid)).where(
            Share.event_id == event.id, Share.entry_id == share.entry_id
        )
        if share.paid > (tx.scalar(held) or 0):
            message = _(
                "%(name)s has had some of this back. Reverse that refund first.", name=share.entry_name
            )
            raise NotNow(message)
    _move_claims(tx, wrong, "confirmed", "rejected")
    return _append(tx, event, opposite(wrong, new.reason), by)


def opposite(wrong: Payment, reason: str) -> Payment:
    row = Payment(kind="reversal", method=wrong.method, reason=reason)
    row.reverses = wrong.number
    row.shares = [
        Share(
            entry_id=share.entry_id,
            entry_name=share.entry_name,
            paid=-share.paid,
            waived=-share.waived,
            given=-share.given,
        )
        for share in wrong.shares
    ]
    return row


def _move_claims(tx: Tx, payment: Payment, old: ClaimStatus, new: ClaimStatus) -> None:
    """The claims that quote a payment stand and fall with it."""
    covered = PaymentClaim.entry_id.in_([share.entry_id for share in payment.shares])
    quoting = update(PaymentClaim).where(covered, PaymentClaim.plain_reference == payment.plain_reference)
    tx.execute(quoting.where(PaymentClaim.status == old).values(status=new))


def _draft(kind: Kind, new: Request, entries: Sequence[str]) -> Payment:
    asked = digest(msgspec.json.encode([kind, entries, new]).decode()) if new.id else None
    return Payment(kind=kind, client_id=new.id, request_digest=asked, shares=[])


def _sent_before(tx: Tx, event: Event, row: Payment) -> Payment | None:
    if row.client_id is None:
        return None
    before = tx.scalar(
        select(Payment).where(Payment.event_id == event.id, Payment.client_id == row.client_id)
    )
    if before and before.request_digest != row.request_digest:
        message = _(
            "Receipt %(number)s was recorded in the meantime. Check it, then send this again if it is due.",
            number=before.number,
        )
        raise NotNow(message, receipt=before.number)
    return before


def _append(tx: Tx, event: Event, row: Payment, by: Actor) -> Payment:
    add_rows(tx, event.id, [row], by)
    amount = format_money(abs(row.amount or row.waived or row.given), event.money)
    names = listed([share.entry_name for share in row.shares])
    note(tx, event.id, by, _HISTORY[row.kind], amount=amount, names=names, number=row.number)
    return row


def take_receipt_numbers(tx: Tx, event_id: str, count: int) -> range:
    """The caller holds the event's lock."""
    key = marks.key_of(Payment, event_id)
    marks.add(tx, {key: count})
    last = tx.scalars(select(Mark.number).filter_by(key=key)).one()
    return range(last - count + 1, last + 1)


def add_rows(tx: Tx, event_id: str, rows: Sequence[Payment], by: Actor) -> None:
    """Number the rows and put them in the ledger. The caller holds the event's lock."""
    for number, row in zip(take_receipt_numbers(tx, event_id, len(rows)), rows, strict=True):
        row.event_id, row.number, row.at = event_id, number, tx.now
        row.collector, row.collector_login = by.name, by.login
        for position, share in enumerate(row.shares):
            share.event_id, share.number = event_id, position
        tx.touch(*(entry_topic(share.entry_id) for share in row.shares if share.entry_id))
    tx.add_all(rows)
    tx.flush()
