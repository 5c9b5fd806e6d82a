"""The desk's pages: who has paid, one entry's fees, the ledger and the settings."""

from typing import Literal

from litestar import get
from litestar.params import FromPath, FromQuery
from sqlalchemy import select

from engine.words import _
from tourney.access.guards import desk, organizers
from tourney.entries.listing import ListPage, Search
from tourney.entries.search import entry_matches
from tourney.entries.tables import Entry, name_key
from tourney.events.frames import manage_frame
from tourney.events.tables import Event
from tourney.fees.balances import balances, every_balance, player_names, totals
from tourney.fees.claims import claims_of, fees_of
from tourney.fees.ledger import cash_up, kind_names, ledger, method_names, plain_reference
from tourney.fees.schemas import PaymentView
from tourney.fees.settings import UPI_CURRENCY, settings_of
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.handlers import rendered
from tourney.web.page import Link, Page
from tourney.web.shapes import Line
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit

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
) -> Page:
    event, rows = tx.find(Event, event_id), every_balance(tx, event_id)
    lists = {
        "all": rows,
        "owing": [row for row in rows if row.outstanding],
        "refunds": [row for row in rows if row.to_refund],
    }
    found = lists[show]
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
        tx, "entry", entry.competition.event, visit.actor, entry=entry, entry_fees=fees_of(tx, entry)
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
        tx, "together", event, visit.actor, owing=owing, reference=reference, ticked=ticked, form_id=new_id()
    )


@get("/manage/events/{event_id:str}/fees/ledger", guards=[desk])
@rendered
def ledger_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit, search: Search) -> Page:
    """The first page holds the newest rows. The cash-up counts them all."""
    rows, words = ledger(tx, event_id), name_key(search.q).split()
    found = [row for row in reversed(rows) if all(word in _words_of(row) for word in words)]
    listing = ListPage(found[search.shown], len(found), search)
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
    return _page(tx, "settings", event, visit.actor, takes_upi=event.currency == UPI_CURRENCY)


ROUTES = [fees_page, entry_fees_page, shared_payment_page, ledger_page, fee_settings_page]
