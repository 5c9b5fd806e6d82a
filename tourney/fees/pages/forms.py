"""What the desk's forms do."""

from litestar import post
from litestar.params import FromPath

from engine.refusals import Impossible
from engine.words import _, listed
from tourney.access.guards import desk, organizers
from tourney.entries.registration import cancel_event
from tourney.entries.tables import Entry
from tourney.events.tables import Event
from tourney.fees import claims, service, settings
from tourney.fees.schemas import (
    FeeSettingsChanges,
    NewPayment,
    NewRefund,
    NewReversal,
    NewSharedPayment,
    NewWaiver,
    PaymentClaimConfirmation,
)
from tourney.fees.tables import Payment, PaymentClaim
from tourney.storage.columns import InEvent
from tourney.storage.transaction import Tx
from tourney.text.money import parse_money
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, Visit


async def typed_amount(visit: Visit, kind: type[Event | InEvent], id: str) -> int:
    """The form's amount, in the currency of the event that this row belongs to."""

    def currency(tx: Tx) -> str:
        row = tx.find(kind, id)
        return tx.find(Event, row.event_id if isinstance(row, InEvent) else id).currency

    amount = parse_money(await visit.text("amount"), await visit.db.read(currency), "amount")
    if not amount:
        raise Impossible(_("Type an amount above zero."), "amount")
    return amount


def _recorded(row: Payment) -> str:
    names = listed([share.entry_name for share in row.shares])
    return _("Recorded on receipt %(number)s for %(names)s.", number=row.number, names=names)


@post("/manage/entries/{entry_id:str}/payments", guards=[desk])
async def payment_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = await visit.form(NewPayment, amount=await typed_amount(visit, Entry, entry_id))
    return await visit.redirect_back(
        _recorded(await visit.db.write(service.pay, entry_id, data, visit.actor))
    )


@post("/manage/events/{event_id:str}/payments", guards=[desk])
async def shared_payment_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    if not await visit.text("entries"):
        raise Impossible(_("Tick the entries that this payment covers."))
    data = await visit.form(NewSharedPayment, amount=await typed_amount(visit, Event, event_id))
    row = await visit.db.write(service.pay_together, event_id, data, visit.actor)
    return visit.redirect(url("fees_page", event_id), _recorded(row))


@post("/manage/entries/{entry_id:str}/refunds", guards=[desk])
async def refund_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = await visit.form(NewRefund, amount=await typed_amount(visit, Entry, entry_id))
    return await visit.redirect_back(
        _recorded(await visit.db.write(service.refund, entry_id, data, visit.actor))
    )


@post("/manage/entries/{entry_id:str}/waivers", guards=[organizers])
async def waiver_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = await visit.form(NewWaiver, amount=await typed_amount(visit, Entry, entry_id))
    return await visit.redirect_back(
        _recorded(await visit.db.write(service.waive, entry_id, data, visit.actor))
    )


@post("/manage/payments/{payment_id:str}/reversal", guards=[desk])
async def reversal_form(payment_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = await visit.form(NewReversal)
    return await visit.redirect_back(
        _recorded(await visit.db.write(service.reverse, payment_id, data, visit.actor))
    )


@post("/manage/payment-claims/{payment_claim_id:str}/confirmation", guards=[desk])
async def confirm_payment_claim_form(payment_claim_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = await visit.form(
        PaymentClaimConfirmation, amount=await typed_amount(visit, PaymentClaim, payment_claim_id)
    )
    return await visit.redirect_back(
        _recorded(await visit.db.write(claims.confirm, payment_claim_id, data, visit.actor))
    )


@post("/manage/payment-claims/{payment_claim_id:str}/rejection", guards=[desk])
async def reject_payment_claim_form(payment_claim_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(claims.reject, payment_claim_id, visit.actor)
    return await visit.redirect_back(_("Marked as not received. Their own page now says so."))


@post("/manage/events/{event_id:str}/fees/settings", guards=[organizers])
async def fee_settings_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(
        settings.change_settings, event_id, await visit.form(FeeSettingsChanges), visit.actor
    )
    return await visit.redirect_back(_("Saved."))


@post("/manage/events/{event_id:str}/cancellation", guards=[organizers])
async def cancellation_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    cancelled = await visit.text("cancelled") == "true"
    await visit.db.write(cancel_event, event_id, cancelled, visit.actor)
    return visit.redirect(url("fees_page", event_id, show="refunds" if cancelled else None), _("Saved."))


ROUTES = [
    payment_form,
    shared_payment_form,
    refund_form,
    waiver_form,
    reversal_form,
    confirm_payment_claim_form,
    reject_payment_claim_form,
    fee_settings_form,
    cancellation_form,
]
