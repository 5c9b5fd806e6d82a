"""The desk's pages and forms: who has paid, one entry's fees, the ledger and the settings."""

from typing import Literal

from litestar import get, post
from litestar.params import FromPath, FromQuery
from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _, listed
from tourney.access.guards import desk, organizers
from tourney.entries.listing import Search, page_of
from tourney.entries.search import entry_matches, typed_as
from tourney.entries.tables import Entry, name_key
from tourney.events.frames import manage_frame
from tourney.events.tables import Competition, Event
from tourney.fees import claims, service, settings
from tourney.fees.balances import balances, every_balance, player_names, totals
from tourney.fees.claims import claims_of, fees_of
from tourney.fees.ledger import cash_up, kind_names, last_receipt_number, ledger, method_names
from tourney.fees.references import plain_reference
from tourney.fees.repricing import reprice, repricing
from tourney.fees.schemas import (
    FeeSettingsChanges,
    NewGift,
    NewPayment,
    NewRefund,
    NewRepricing,
    NewReversal,
    NewSharedPayment,
    NewWaiver,
    PaymentClaimConfirmation,
    PaymentView,
)
from tourney.fees.settings import UPI_CURRENCY, cancel_event, settings_of
from tourney.fees.tables import Payment, PaymentClaim, Share
from tourney.storage.columns import InEvent, new_id
from tourney.storage.transaction import Tx
from tourney.text.money import Currency, parse_money
from tourney.web.actor import Actor
from tourney.web.page import Link, Page
from tourney.web.responses import Reply
from tourney.web.shapes import Line, Ordinal
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, Visit, rendered, writing

Showing = Literal["all", "owing", "refunds"]

MOST_SHOWN = 300
"""The list is rendered again at each change in the event, so a longer one is searched on the server."""


def _page(tx: Tx, name: str, event: Event, actor: Actor, *, live: bool = False, **shown: object) -> Page:
    is_organizer = actor.has_role(event.id, "organizer")
    sections = [
        Link(_("Who has paid"), url("fees_page", event.id), name == "entries"),
        Link(_("Pay for several"), url("shared_payment_page", event.id), name == "together"),
        Link(_("Cash-up"), url("ledger_page", event.id), name == "ledger"),
    ]
    if is_organizer:
        sections.append(Link(_("UPI and settings"), url("fee_settings_page", event.id), name == "settings"))
    return Page(
        f"fees/{name}.html",
        manage_frame(event, None, actor, "fees", live=live),
        (),
        sections=sections,
        is_organizer=is_organizer,
        settings=settings_of(tx, event.id),
        competitions={competition.id: competition.name for competition in event.competitions},
        methods=method_names(),
        kinds=kind_names(),
        **shown,
    )


@get("/manage/events/{event_id:str}/fees", guards=[desk])
@rendered
def fees_page(
    tx: Tx,
    event_id: FromPath[str],
    visit: CurrentVisit,
    show: FromQuery[Showing] = "all",
    q: FromQuery[Line] = "",
    since: Ordinal = None,
) -> Page:
    """Whoever has paid `since` that receipt stays in the list, so that no row moves under a finger."""
    event, rows = tx.find(Event, event_id), every_balance(tx, event_id)
    lists = {
        "all": rows,
        "owing": [row for row in rows if row.outstanding],
        "refunds": [row for row in rows if row.to_refund],
    }
    since = since or 1 + last_receipt_number(tx, event_id)
    lately = select(Share.entry_id).join(Payment).where(Payment.event_id == event_id, Payment.number >= since)
    staying = set(tx.scalars(lately))
    found = (
        [row for row in rows if row.outstanding or row.entry in staying] if show == "owing" else lists[show]
    )
    if q:
        matching = select(Entry.id).filter_by(event_id=event_id).where(entry_matches(q, private=True))
        wanted = set(tx.scalars(matching))
        found = [row for row in found if row.entry in wanted]
    return _page(
        tx,
        "entries",
        event,
        visit.actor,
        live=True,
        totals=totals(event, rows),
        lists=lists,
        show=show,
        since=since,
        staying=staying,
        typed_as=typed_as,
        players=player_names(tx, event_id),
        q=q,
        is_long=len(lists[show]) > MOST_SHOWN,
        rows=found[:MOST_SHOWN],
        found=len(found),
        claims=[claim for claim in claims_of(tx, event_id) if claim.status == "open"],
    )


@get("/manage/entries/{entry_id:str}/fees", guards=[desk])
@rendered
def entry_fees_page(tx: Tx, entry_id: FromPath[str], visit: CurrentVisit) -> Page:
    entry = tx.find(Entry, entry_id)
    return _page(
        tx,
        "entry",
        entry.competition.event,
        visit.actor,
        entry=entry,
        entry_fees=fees_of(tx, entry, private=True),
    )


@get("/manage/events/{event_id:str}/fees/together", guards=[desk])
@rendered
def shared_payment_page(
    tx: Tx, event_id: FromPath[str], visit: CurrentVisit, claim: FromQuery[str] = ""
) -> Page:
    """Opened from a claim, it ticks every entry that quotes the same reference."""
    claims = [one for one in claims_of(tx, event_id) if one.status == "open"]
    reference = next((one.reference for one in claims if one.id == claim), "")
    ticked = {
        one.entry
        for one in claims
        if reference and plain_reference(one.reference) == plain_reference(reference)
    }
    owing = [row for row in balances(tx, event_id).values() if row.outstanding]
    owing.sort(key=lambda row: row.entry not in ticked)
    event = tx.find(Event, event_id)
    return _page(
        tx,
        "together",
        event,
        visit.actor,
        owing=owing,
        reference=reference,
        ticked=ticked,
        ticked_total=sum(row.outstanding for row in owing if row.entry in ticked),
        form_id=new_id(),
    )


@get("/manage/events/{event_id:str}/fees/ledger", guards=[desk])
@rendered
def ledger_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit, search: Search) -> Page:
    """The first page holds the newest rows. The cash-up counts them all."""
    rows, words = ledger(tx, event_id), name_key(search.q).split()
    found = [row for row in reversed(rows) if all(word in _words_of(row) for word in words)]
    listing = page_of(found, search)
    event = tx.find(Event, event_id)
    return _page(
        tx, "ledger", event, visit.actor, has_rows=bool(rows), cash_up=cash_up(rows), listing=listing
    )


def _words_of(row: PaymentView) -> str:
    names = (share.name for share in row.shares)
    return name_key(" ".join(filter(None, [*names, row.reference, row.payer, row.collector])))


@get("/manage/events/{event_id:str}/fees/settings", guards=[organizers])
@rendered
def fee_settings_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    return _page(
        tx,
        "settings",
        event,
        visit.actor,
        takes_upi=event.currency == UPI_CURRENCY,
        differing={one: len(repricing(tx, one)) for one in event.competitions},
    )


async def typed_amount(visit: Visit, kind: type[Event | InEvent], id: str) -> int:
    """The form's amount, in the currency of the event that this row belongs to."""

    def currency(tx: Tx) -> Currency:
        row = tx.find(kind, id)
        return tx.find(Event, row.event_id if isinstance(row, InEvent) else id).money

    amount = parse_money(visit.text("amount"), await visit.db.read(currency), "amount")
    if not amount:
        raise Impossible(_("Type an amount above zero."), "amount")
    return amount


def _recorded(row: Payment) -> str:
    names = listed([share.entry_name for share in row.shares])
    return _("Recorded on receipt %(number)s for %(names)s.", number=row.number, names=names)


@post("/manage/entries/{entry_id:str}/payments", guards=[desk])
async def payment_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(NewPayment, amount=await typed_amount(visit, Entry, entry_id))
    row = await visit.db.write(service.pay, entry_id, data, visit.actor)
    # In the list the row itself says so, and a notice would push every row down.
    return visit.redirect_back("" if visit.text("in_list") else _recorded(row))


@post("/manage/events/{event_id:str}/payments", guards=[desk])
async def shared_payment_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    if not visit.text("entries"):
        raise Impossible(_("Tick the entries that this payment covers."))
    data = visit.form(NewSharedPayment, amount=await typed_amount(visit, Event, event_id))
    row = await visit.db.write(service.pay_together, event_id, data, visit.actor)
    return visit.redirect(url("fees_page", event_id), _recorded(row))


@post("/manage/entries/{entry_id:str}/refunds", guards=[desk])
async def refund_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(NewRefund, amount=await typed_amount(visit, Entry, entry_id))
    return visit.redirect_back(_recorded(await visit.db.write(service.refund, entry_id, data, visit.actor)))


@post("/manage/entries/{entry_id:str}/waivers", guards=[organizers])
async def waiver_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(NewWaiver, amount=await typed_amount(visit, Entry, entry_id))
    return visit.redirect_back(_recorded(await visit.db.write(service.waive, entry_id, data, visit.actor)))


@post("/manage/payments/{payment_id:str}/reversal", guards=[desk])
async def reversal_form(payment_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(NewReversal)
    return visit.redirect_back(
        _recorded(await visit.db.write(service.reverse, payment_id, data, visit.actor))
    )


@post("/manage/payment-claims/{payment_claim_id:str}/confirmation", guards=[desk])
async def confirm_payment_claim_form(payment_claim_id: FromPath[str], visit: CurrentVisit) -> Reply:
    data = visit.form(
        PaymentClaimConfirmation, amount=await typed_amount(visit, PaymentClaim, payment_claim_id)
    )
    return visit.redirect_back(
        _recorded(await visit.db.write(claims.confirm, payment_claim_id, data, visit.actor))
    )


@post("/manage/payment-claims/{payment_claim_id:str}/rejection", guards=[desk])
async def reject_payment_claim_form(payment_claim_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(claims.reject, payment_claim_id, visit.actor)
    return visit.redirect_back(_("Marked as not received. Their own page now says so."))


@post("/manage/events/{event_id:str}/fees/settings", guards=[organizers])
async def fee_settings_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(settings.change_settings, event_id, visit.form(FeeSettingsChanges), visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/events/{event_id:str}/cancellation", guards=[organizers])
async def cancellation_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    cancelled = visit.text("cancelled") == "true"
    await visit.db.write(cancel_event, event_id, cancelled, visit.actor)
    return visit.redirect(url("fees_page", event_id, show="refunds" if cancelled else None), _("Saved."))


@post("/manage/entries/{entry_id:str}/gifts", guards=[desk])
async def gift_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    return visit.redirect_back(
        _recorded(await visit.db.write(service.give, entry_id, visit.form(NewGift), visit.actor))
    )


@get("/manage/competitions/{competition_id:str}/repricing", guards=[organizers])
@rendered
def repricing_page(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit) -> Page:
    competition = tx.find(Competition, competition_id)
    return _page(
        tx,
        "repricing",
        competition.event,
        visit.actor,
        priced=competition,
        affected=repricing(tx, competition),
    )


@post("/manage/competitions/{competition_id:str}/repricing", guards=[organizers])
@writing
def repricing_form(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    reprice(tx, competition_id, visit.form(NewRepricing), visit.actor)
    event_id = tx.find(Competition, competition_id).event_id
    return visit.redirect(url("fees_page", event_id), _("Every entry now has the present fee."))
