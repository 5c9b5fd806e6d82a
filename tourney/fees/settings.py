"""How an event takes its fees, and cancelling it."""

import re
from urllib.parse import quote, urlencode

from msgspec import UNSET
from sqlalchemy import delete, select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.tables import Entry
from tourney.events.tables import Event
from tourney.fees.schemas import FeeSettingsChanges, FeeSettingsView
from tourney.fees.tables import FeeSettings, PlayerFee
from tourney.storage.memo import Memo
from tourney.storage.transaction import Tx
from tourney.text.money import major
from tourney.web.actor import Actor

UPI_CURRENCY = "INR"
_UPI_ID = re.compile(r"[A-Za-z0-9._-]{2,}@[A-Za-z][A-Za-z0-9.-]+")
_LONGEST_UPI_TEXT = 50


def settings_of(tx: Tx, event_id: str) -> FeeSettingsView:
    return _settings(tx, tx.find(Event, event_id))


@Memo
def _settings(tx: Tx, event: Event) -> FeeSettingsView:
    marked = select(PlayerFee.competition_id).where(PlayerFee.event_id == event.id)
    per_player = list(tx.scalars(marked.order_by(PlayerFee.competition_id)))
    row = _stored(tx, event.id)
    if row is None:
        return FeeSettingsView("", "", per_player, cancelled=False)
    return FeeSettingsView(row.upi_id, row.payee, per_player, row.cancelled_at is not None)


def charges_each_player(tx: Tx, competition_id: str) -> bool:
    return tx.scalar(select(PlayerFee.id).filter_by(competition_id=competition_id)) is not None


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
        tx.execute(delete(PlayerFee).where(PlayerFee.event_id == event_id))
        tx.add_all(PlayerFee(event_id=event_id, competition_id=id) for id in set(change.per_player))
    note(tx, event_id, by, Action.saved_fee_settings)
    return settings_of(tx, event_id)


def set_cancelled(tx: Tx, event_id: str, cancelled: bool, by: Actor) -> FeeSettingsView:
    """A cancelled event is owed nothing, so all that it holds goes on the refund list."""
    tx.lock(Event, event_id)
    row = _stored(tx, event_id) or tx.insert(FeeSettings(event_id=event_id))
    if cancelled == (row.cancelled_at is not None):
        raise NotNow(_("The event is cancelled already.") if cancelled else _("The event is not cancelled."))
    row.cancelled_at = tx.now if cancelled else None
    note(tx, event_id, by, Action.cancelled_event if cancelled else Action.took_back_cancellation)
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
