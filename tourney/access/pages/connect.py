"""Connecting a device: the event's addresses, and its tables' slips."""

from urllib.parse import urlsplit

from litestar import get, post
from litestar.params import FromPath

from engine.words import _
from tourney.access import devices
from tourney.access.guards import organizers
from tourney.events import service
from tourney.events.addresses import set_internet_address, venue_address
from tourney.events.frames import manage_frame
from tourney.events.schemas import NewInternetAddress, SlipView
from tourney.events.tables import Event
from tourney.storage.transaction import Tx
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.serving.network import is_loopback
from tourney.web.visit import CurrentVisit, rendered


@get("/manage/events/{event_id:str}/connect", guards=[organizers])
@rendered
def connect_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    address = venue_address(event, visit)
    return Page(
        "access/connect.html",
        manage_frame(event, None, visit.actor, "settings", live=True),
        follows=[devices.DEVICES],
        connection=devices.connection(tx, event, address, visit.site.settings),
        is_cut_off=is_loopback(urlsplit(address).hostname or ""),
        port=visit.site.settings.port,
        slips=[SlipView.of(table, address) for table in event.tables],
    )


@post("/manage/events/{event_id:str}/internet-address", guards=[organizers])
async def internet_address_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(set_internet_address, event_id, visit.form(NewInternetAddress), visit.actor)
    return visit.redirect_back(_("Saved. Codes that are already printed keep their old address."))


@post("/manage/tables/{table_id:str}/slip", guards=[organizers])
async def revoke_slip_form(table_id: FromPath[str], visit: CurrentVisit) -> Reply:
    table = await visit.db.write(service.revoke_slip, table_id, visit.actor)
    return visit.redirect_back(_("The old slip of table %(number)s no longer works.", number=table.number))
