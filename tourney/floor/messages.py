"""Links that open WhatsApp with a call written out. Tourney itself sends nothing."""

from collections.abc import Sequence
from urllib.parse import quote

from sqlalchemy import select

from engine.words import _
from tourney.entries.tables import Member, Player
from tourney.events.tables import Event
from tourney.floor.overview import AtTable, named_sides
from tourney.storage.transaction import Tx
from tourney.text.languages import unmarked
from tourney.web.page import Link


def whatsapp_link(text: str, phone: str = "") -> str:
    """With no phone, WhatsApp asks which chat."""
    return f"https://wa.me/{phone.removeprefix('+')}?text={quote(unmarked(text), safe='')}"


def call_messages(tx: Tx, event: Event, places: Sequence[AtTable]) -> dict[str, list[Link]]:
    """By match: one for the group, and one for each captain who has given a phone."""
    called = [(place.table, place.card) for place in places if place.card and place.card.status == "ready"]
    entries = [side.entry for _table, card in called for side in card.sides]
    query = select(Member.entry_id, Player.phone).join(Player).where(Member.entry_id.in_(entries))
    found = tx.execute(query.order_by(Member.number.desc())) if called else ()
    phones = {entry: phone for entry, phone in found if phone.startswith("+") and phone[1:].isdecimal()}
    messages = {}
    for table, card in called:
        text = _(
            "%(event)s: please come to table %(number)s now. %(sides)s (%(match)s)",
            event=event.name,
            number=table.number,
            **named_sides(event, card),
        )
        captains = [
            Link(side.name, whatsapp_link(text, phones[side.entry]))
            for side in card.sides
            if side.entry in phones
        ]
        messages[card.id] = [Link(_("The group"), whatsapp_link(text)), *captains]
    return messages
