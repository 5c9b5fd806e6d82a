"""Fees over the API. None of it is public."""

from litestar import delete, get, patch, post
from litestar.params import FromPath, JSONBody

from tourney.access.guards import desk, desk_or_entry, organizers
from tourney.entries.tables import Entry
from tourney.events.tables import Competition, Event
from tourney.fees import claims, service, settings
from tourney.fees.balances import every_balance, totals
from tourney.fees.ledger import cash_up, ledger, receipt
from tourney.fees.repricing import reprice, repricing
from tourney.fees.schemas import (
    BalanceView,
    CashUpView,
    EntryFeesView,
    EventFeesView,
    FeeSettingsChanges,
    FeeSettingsView,
    NewGift,
    NewPayment,
    NewPaymentClaim,
    NewRefund,
    NewRepricing,
    NewReversal,
    NewSharedPayment,
    NewWaiver,
    PaymentClaimConfirmation,
    PaymentClaimView,
    PaymentView,
    RepricingView,
)
from tourney.fees.settings import cancel_event
from tourney.fees.tables import Payment
from tourney.storage.transaction import Tx
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit, reading, writing


@get("/events/{event_id:str}/fees", guards=[desk])
@reading
def read_fees(tx: Tx, event_id: FromPath[str]) -> EventFeesView:
    """The totals. `due` less `received` always equals `outstanding` less `to_refund`."""
    return totals(tx.find(Event, event_id), every_balance(tx, event_id))


@get("/events/{event_id:str}/balances", guards=[desk])
async def list_balances(
    event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[BalanceView]:
    """What each entry owes and has paid."""
    return Items.of(await visit.db.read(every_balance, event_id), limit)


@get("/events/{event_id:str}/refunds-due", guards=[desk])
async def list_refunds_due(
    event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[BalanceView]:
    """The refund list: entries that have paid more than they owe."""
    return Items.of([row for row in await visit.db.read(every_balance, event_id) if row.to_refund], limit)


@get("/events/{event_id:str}/payments", guards=[desk])
async def list_payments(
    event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[PaymentView]:
    """The ledger, oldest row first."""
    return Items.of(await visit.db.read(ledger, event_id), limit)


@get("/events/{event_id:str}/cash-up", guards=[desk])
async def read_cash_up(event_id: FromPath[str], visit: CurrentVisit) -> CashUpView:
    """What each collector should hold, by method."""
    return cash_up(await visit.db.read(ledger, event_id))


@get("/entries/{entry_id:str}/fees", guards=[desk_or_entry])
@reading
def read_entry_fees(tx: Tx, entry_id: FromPath[str], visit: CurrentVisit) -> EntryFeesView:
    """One entry's balance, receipts and claims, and its UPI link."""
    return claims.fees_of(tx, tx.find(Entry, entry_id), private=visit.actor.holds is None)


@get("/payments/{payment_id:str}", guards=[desk])
@reading
def read_payment(tx: Tx, payment_id: FromPath[str]) -> PaymentView:
    """One row of the ledger."""
    return receipt(tx, tx.find(Payment, payment_id))


@post("/entries/{entry_id:str}/payments", guards=[desk])
@writing
def add_payment(
    tx: Tx, entry_id: FromPath[str], data: JSONBody[NewPayment], visit: CurrentVisit
) -> PaymentView:
    """Record money received. A reference that is on a receipt already gets 409, unless `allow_reused`."""
    return receipt(tx, service.pay(tx, entry_id, data, visit.actor))


@post("/events/{event_id:str}/payments", guards=[desk])
@writing
def add_shared_payment(
    tx: Tx, event_id: FromPath[str], data: JSONBody[NewSharedPayment], visit: CurrentVisit
) -> PaymentView:
    """Record one payment that covers several entries."""
    return receipt(tx, service.pay_together(tx, event_id, data, visit.actor))


@post("/entries/{entry_id:str}/refunds", guards=[desk])
@writing
def add_refund(
    tx: Tx, entry_id: FromPath[str], data: JSONBody[NewRefund], visit: CurrentVisit
) -> PaymentView:
    """Record money given back."""
    return receipt(tx, service.refund(tx, entry_id, data, visit.actor))


@post("/entries/{entry_id:str}/waivers", guards=[organizers])
@writing
def add_waiver(
    tx: Tx, entry_id: FromPath[str], data: JSONBody[NewWaiver], visit: CurrentVisit
) -> PaymentView:
    """Let an entry off some or all of its fee."""
    return receipt(tx, service.waive(tx, entry_id, data, visit.actor))


@post("/payments/{payment_id:str}/reversal", guards=[desk])
@writing
def add_reversal(
    tx: Tx, payment_id: FromPath[str], data: JSONBody[NewReversal], visit: CurrentVisit
) -> PaymentView:
    """Cancel a mistaken payment, refund or waiver with a new row."""
    return receipt(tx, service.reverse(tx, payment_id, data, visit.actor))


@post("/entries/{entry_id:str}/payment-claims", guards=[desk_or_entry])
@writing
def add_payment_claim(
    tx: Tx, entry_id: FromPath[str], data: JSONBody[NewPaymentClaim], visit: CurrentVisit
) -> PaymentClaimView:
    """Quote the reference of a UPI payment, for the desk to check."""
    return claims.claim_view(tx, claims.make_claim(tx, entry_id, data, visit.actor))


@get("/events/{event_id:str}/payment-claims", guards=[desk])
async def list_payment_claims(
    event_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[PaymentClaimView]:
    """Every claim, oldest first."""
    return Items.of(await visit.db.read(claims.claims_of, event_id), limit)


@post("/payment-claims/{payment_claim_id:str}/confirmation", guards=[desk])
@writing
def confirm_payment_claim(
    tx: Tx, payment_claim_id: FromPath[str], data: JSONBody[PaymentClaimConfirmation], visit: CurrentVisit
) -> PaymentView:
    """The money has arrived: put it in the ledger."""
    return receipt(tx, claims.confirm(tx, payment_claim_id, data, visit.actor))


@post("/payment-claims/{payment_claim_id:str}/rejection", guards=[desk])
@writing
def reject_payment_claim(tx: Tx, payment_claim_id: FromPath[str], visit: CurrentVisit) -> PaymentClaimView:
    """No such money has arrived."""
    return claims.claim_view(tx, claims.reject(tx, payment_claim_id, visit.actor))


@get("/events/{event_id:str}/fee-settings", guards=[desk])
async def read_fee_settings(event_id: FromPath[str], visit: CurrentVisit) -> FeeSettingsView:
    """The UPI account, the competitions that charge by player, and whether the event is cancelled."""
    return await visit.db.read(settings.settings_of, event_id)


@patch("/events/{event_id:str}/fee-settings", guards=[organizers])
async def change_fee_settings(
    event_id: FromPath[str], data: JSONBody[FeeSettingsChanges], visit: CurrentVisit
) -> FeeSettingsView:
    """Change the fields that are sent."""
    return await visit.db.write(settings.change_settings, event_id, data, visit.actor)


@post("/events/{event_id:str}/cancellation", guards=[organizers])
async def add_cancellation(event_id: FromPath[str], visit: CurrentVisit) -> FeeSettingsView:
    """Cancel the event: nothing is due, and everything paid goes on the refund list."""
    return await visit.db.write(cancel_event, event_id, True, visit.actor)


@delete("/events/{event_id:str}/cancellation", guards=[organizers], status_code=200)
async def take_cancellation_back(event_id: FromPath[str], visit: CurrentVisit) -> FeeSettingsView:
    """The event goes ahead after all."""
    return await visit.db.write(cancel_event, event_id, False, visit.actor)


@post("/entries/{entry_id:str}/gifts", guards=[desk_or_entry])
@writing
def add_gift(tx: Tx, entry_id: FromPath[str], data: JSONBody[NewGift], visit: CurrentVisit) -> PaymentView:
    """Leave an entry's refund with the club, which takes it off the refund list."""
    return receipt(tx, service.give(tx, entry_id, data, visit.actor))


@get("/competitions/{competition_id:str}/repricing", guards=[organizers])
@reading
def list_repricing(tx: Tx, competition_id: FromPath[str], limit: Limit = None) -> Items[RepricingView]:
    """The entries that came in at another fee than the present one."""
    return Items.of(repricing(tx, tx.find(Competition, competition_id)), limit)


@post("/competitions/{competition_id:str}/repricing", guards=[organizers])
@writing
def apply_fee_to_all(
    tx: Tx, competition_id: FromPath[str], data: JSONBody[NewRepricing], visit: CurrentVisit
) -> Items[RepricingView]:
    """Give every entry the present fee, and answer with those that it changed."""
    return Items(reprice(tx, competition_id, data, visit.actor))
