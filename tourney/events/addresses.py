"""An event's address on the internet, beside the one on the venue's Wi-Fi."""

import secrets
from dataclasses import replace

from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.events.schemas import NewInternetAddress
from tourney.events.tables import Event
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor, Sender
from tourney.web.cookies import csrf_secret
from tourney.web.serving.network import is_loopback, origin_of, own_address
from tourney.web.visit import Visit


def set_internet_address(tx: Tx, event_id: str, new: NewInternetAddress, by: Actor) -> Event:
    typed = (new.address or "").strip()
    address = origin_of(typed if "://" in typed else f"https://{typed}")
    if typed and address is None:
        raise Impossible(
            _("Give an address such as https://carrom.example.org, with nothing after it."), "address"
        )
    event = tx.lock(Event, event_id)
    event.internet_address = address
    note(tx, event_id, by, Action.set_internet_address, address=address or "–")
    return event


def venue_address(event: Event, visit: Visit) -> str:
    """For slips, which must work with no internet, even if the organizer has come in through the tunnel."""
    is_the_tunnel = visit.address.partition("//")[2] == (event.internet_address or "").partition("//")[2]
    return own_address(visit.site.settings) if is_the_tunnel else visit.address


def sender_of(tx: Tx, visit: Visit) -> Sender:
    """A tunnel that does not say whom it forwards makes everyone look like this computer."""
    sender = Sender(visit.client_host, csrf_secret(visit.request))
    is_unknown = is_loopback(sender.address) and tx.scalar(
        select(Event.id).where(Event.internet_address.is_not(None)).limit(1)
    )
    return replace(sender, address=sender.device or secrets.token_hex()) if is_unknown else sender
