"""What a server says as it starts."""

import sys

from engine.words import _
from tourney.access.actors import first_organization
from tourney.access.staffing import invite_owner
from tourney.web.codes import MARGIN, qr_rows
from tourney.web.serving.network import own_address
from tourney.web.site import Site
from tourney.web.urls import url


def welcome(site: Site, demo_event_id: str | None = None) -> str:
    """The address, its QR code and, until there is an account, the link that makes one."""
    address = own_address(site.settings)
    with site.db.writing() as tx:
        key = invite_owner(tx, first_organization(tx).id)
    if key:
        link = address + url("invitation_page", key)
        way_in = [_("Open this one-time link to create the organizer's account:"), f"  {link}"]
    else:
        way_in = [_("Organizers sign in at %(url)s", url=address + url("events_page"))]
    if demo_event_id:
        way_in = [_("Watch the demo at %(url)s", url=address + url("event_page", demo_event_id)), "", *way_in]
    running = _("Tourney is running at %(url)s", url=address)
    return "\n".join([running, "", _drawn(address), *way_in, "", _("Press Ctrl+C to stop.")])


def _drawn(address: str) -> str:
    """A QR code in block characters, or in colours where the output cannot encode those."""
    squares = qr_rows(address)
    dark = {(x, y) for y, row in enumerate(squares) for x, square in enumerate(row) if not square}
    across = range(-MARGIN, len(squares) + MARGIN)
    if b"?" in "█▀▄".encode(sys.stdout.encoding or "ascii", "replace"):
        rows = [["  " if (x, y) in dark else "\033[7m  \033[0m" for x in across] for y in across]
    else:
        rows = [["█▄▀ "[((x, y) in dark) + 2 * ((x, y + 1) in dark)] for x in across] for y in across[::2]]
    return "".join("".join(row) + "\n" for row in rows)
