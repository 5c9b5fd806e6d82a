"""How an event takes its fees, and cancelling it."""

import re
from urllib.parse import quote, urlencode

from msgspec import UNSET
from msgspec.structs import replace
from sqlalchemy import select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.places import registration_settings
from tourney.entries.registration import set_registration
from tourney.entries.tables import Entry
from tourney.events.tables import Competition, Event
from tourney.fees.schemas import FeeSettingsChanges, FeeSettingsView
from tourney.fees.tables import FeeSettings
from tourney.storage.memo import Memo
from tourney.storage.transaction import EVENTS, Tx
from tourney.text.money import major
from tourney.web.actor import Actor

UPI_CURRENCY = "INR"
_UPI_ID = re.compile(r"[A-Za-z0-9._-]{2,}@[A-Za-z][A-Za-z0-9.-]+")
_LONGEST_UPI_TEXT = 50


def settings_of(tx: Tx, event_id: str) -> FeeSettingsView:
    return _settings(tx, tx.find(Event, event_id))


@Memo
def _settings(tx: Tx, event: Event) -> FeeSettingsView:
    per_player = sorted(one.id for one in event.competitions if one.charges_each_player)
    row = _stored(tx, event.id) or FeeSettings(upi_id="", payee="")
    return FeeSettingsView(row.upi_id, row.payee, per_player, event.cancelled_at is not None)


def change_settings(tx: Tx, event_id: str, change: FeeSettingsChanges, by: Actor) -> FeeSettingsView:
    event = tx.lock(Event, event_id)
    row = _stored(tx, event_id) or tx.insert(FeeSettings(event_id=event_id))
    if change.upi_id is not UNSET and change.upi_id != row.upi_id:
        if change.upi_id and event.currency != UPI_CURRENCY:
            raise Impossible(_("UPI takes only rupees, and this event uses another currency."), "upi_id")
        if change.upi_id and not _UPI_ID.fullmatch(change.upi_id):
            raise Impossible(_("That is not a UPI ID. One looks like name@bank."), "upi_id")
        row.upi_id = change.upi_id
        note(tx, event_id, by, Action.changed_upi_id)
    if change.payee is not UNSET:
        row.payee = change.payee
    if change.per_player is not UNSET:
        if not set(change.per_player) <= {competition.id for competition in event.competitions}:
            raise Impossible(_("That competition is not in this event. Choose another."), "per_player")
        for competition in event.competitions:
            tx.lock(Competition, competition.id).charges_each_player = competition.id in change.per_player
    note(tx, event_id, by, Action.saved_fee_settings)
    return settings_of(tx, event_id)


def cancel_event(tx: Tx, event_id: str, cancelled: bool, by: Actor) -> FeeSettingsView:
    """A cancelled event takes no entries and is owed nothing, so all that it holds is to be refunded."""
    event = tx.lock(Event, event_id)
    if cancelled == (event.cancelled_at is not None):
        raise NotNow(_("The event is cancelled already.") if cancelled else _("The event is not cancelled."))
    event.cancelled_at = tx.now if cancelled else None
    note(tx, event_id, by, Action.cancelled_event if cancelled else Action.took_back_cancellation)
    tx.touch(EVENTS)
    for competition in event.competitions if cancelled else ():
        form = registration_settings(tx, competition.id)
        set_registration(tx, competition.id, replace(form, door="closed", opens_at=None, closes_at=None), by)
    return settings_of(tx, event_id)


def upi_link(tx: Tx, entry: Entry, amount: int) -> str | None:
    """Opens a payment app with everything filled in, if the event takes UPI and there is anything to pay."""
    event, settings = entry.competition.event, settings_of(tx, entry.event_id)
    if not (settings.upi_id and amount and event.currency == UPI_CURRENCY):
        return None
    fields = {
        "pa": settings.upi_id,
        "pn": (settings.payee or event.name)[:_LONGEST_UPI_TEXT],
        "am": f"{major(amount, event.money):.2f}",
        "cu": UPI_CURRENCY,
        "tn": entry.name[:_LONGEST_UPI_TEXT],
    }
    return "upi://pay?" + urlencode(fields, safe="@", quote_via=quote)


def _stored(tx: Tx, event_id: str) -> FeeSettings | None:
    return tx.scalar(select(FeeSettings).where(FeeSettings.event_id == event_id))
