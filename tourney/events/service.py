"""Setting up events and their tables."""

from functools import cache
from zoneinfo import available_timezones

from babel.numbers import list_currencies
from msgspec import UNSET, UnsetType
from sqlalchemy import delete, select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.access.links import renew_links
from tourney.competition.matches.tables import Match
from tourney.entries.tables import Entry
from tourney.events.schemas import EventChanges, NewEvent
from tourney.events.tables import Competition, Event, Table
from tourney.fees.tables import Payment, PaymentClaim
from tourney.storage.transaction import EVENTS, Tx, event_topic
from tourney.text.money import Currency, major
from tourney.web.actor import Actor
from tourney.web.templates import day

timezones = cache(available_timezones)


def create_event(tx: Tx, new: NewEvent, by: Actor) -> Event:
    check_place(new.timezone, new.currency)
    details = {name: value for name, value in new.given().items() if name != "tables"}
    details["currency_digits"] = Currency.of(new.currency).digits
    event = tx.insert(Event(organization_id=by.organization_id, created_at=tx.now, **details))
    _set_table_count(tx, event, new.tables)
    note(tx, event.id, by, Action.created_event, name=event.name)
    tx.touch(EVENTS)
    return event


def change_event(tx: Tx, event_id: str, changes: EventChanges, by: Actor) -> Event:
    event = tx.lock(Event, event_id)
    check_place(changes.timezone, changes.currency)
    before = _in_words(event)
    if changes.currency is not UNSET and changes.currency != event.currency:
        _convert_fees(tx, event, changes.currency)
    if changes.tables is not UNSET:
        _set_table_count(tx, event, changes.tables)
    for name, value in changes.given().items():
        if name != "tables":
            setattr(event, name, value)
    for label, value in _in_words(event).items():
        if before[label] != value:
            note(tx, event.id, by, Action.changed_event, setting=label, old=before[label], new=value)
            tx.touch(EVENTS)
    return event


def lock_whole_event(tx: Tx, event_id: str) -> Event:
    """Hold its competitions too, so that no entry, draw or result can slip in."""
    event = tx.lock(Event, event_id)
    for competition in event.competitions:
        tx.lock(Competition, competition.id)
    return event


def delete_event(tx: Tx, event_id: str) -> None:
    """Everything in it goes too, its history included. The organization's players stay."""
    event = lock_whole_event(tx, event_id)
    if event.mirror_address:
        message = _(
            "Its copy at %(address)s would stay. First erase the contact details, then stop mirroring.",
            address=event.mirror_address,
        )
        raise NotNow(message)
    tx.execute(delete(Event).where(Event.id == event.id))
    tx.touch(EVENTS, event_topic(event_id))


def set_table_in_use(tx: Tx, table_id: str, in_use: bool, by: Actor) -> Table:
    table = _lock_table(tx, table_id)
    if table.in_use != in_use:
        table.in_use = in_use
        action = Action.put_table_in_use if in_use else Action.took_table_out_of_use
        note(tx, table.event_id, by, action, number=table.number)
    return table


def revoke_slip(tx: Tx, table_id: str, by: Actor) -> Table:
    """The table's printed slip stops working, and the table has a new one."""
    table = _lock_table(tx, table_id)
    renew_links(tx, [table])
    note(tx, table.event_id, by, Action.revoked_slip, number=table.number)
    return table


def note_printed_address(tx: Tx, event_id: str, address: str) -> None:
    """Remember the address in the QR codes just printed, to warn if the server's becomes another."""
    event = tx.lock(Event, event_id)
    if event.printed_address != address:
        event.printed_address = address
        tx.touch(event_topic(event_id))


def set_pad_readiness(tx: Tx, table_id: str, is_ready: bool) -> None:
    table = tx.lock(Table, table_id)
    if table.pad_is_ready != is_ready:
        table.pad_is_ready = is_ready
        tx.touch_progress(table.event_id)


def _lock_table(tx: Tx, table_id: str) -> Table:
    tx.lock(Event, tx.find(Table, table_id).event_id)
    return tx.lock(Table, table_id)


def check_place(timezone: str | UnsetType, currency: str | UnsetType) -> None:
    if timezone is not UNSET and timezone not in timezones():
        message = _("There is no time zone “%(name)s”. Use a name such as Asia/Kolkata.", name=timezone)
        raise Impossible(message, "timezone")
    if currency is not UNSET and currency not in list_currencies():
        message = _("There is no currency “%(name)s”. Use a code such as INR.", name=currency)
        raise Impossible(message, "currency")


def _in_words(event: Event) -> dict[str, str]:
    return {
        _("Name"): event.name,
        _("Venue"): event.venue or "–",
        _("Date"): day(event.starts_on) if event.starts_on else "–",
        _("Time zone"): event.timezone,
        _("Currency"): event.currency,
        _("Tables"): str(len(event.tables)),
        _("Paper"): event.paper,
    }


def _convert_fees(tx: Tx, event: Event, currency: str) -> None:
    """A fee of 40 stays 40, though the new currency may have other minor units."""
    competitions = [tx.lock(Competition, one.id) for one in event.competitions]
    if any(tx.has(kind, event_id=event.id) for kind in (Payment, PaymentClaim)):
        message = _("Fees have been paid in %(currency)s, so the currency stays.", currency=event.currency)
        raise NotNow(message, "currency")
    digits = Currency.of(currency).digits
    priced: list[Competition | Entry] = [
        *competitions,
        *tx.scalars(select(Entry).filter_by(event_id=event.id)),
    ]
    for one in priced:
        one.fee = round(major(one.fee, event.money).scaleb(digits))
    event.currency_digits = digits


def _set_table_count(tx: Tx, event: Event, count: int) -> None:
    tables = list(event.tables)
    for table in reversed(tables[count:]):
        if tx.has(Match, table_id=table.id):
            message = _(
                "Table %(number)s has had a match, so it stays on the record. Take it out of use instead.",
                number=table.number,
            )
            raise NotNow(message, "tables")
        tx.delete(table)
    tx.add_all(Table(event=event, number=number + 1) for number in range(len(tables), count))
    tx.flush()
    tx.expire(event, ["tables"])
