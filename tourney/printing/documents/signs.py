"""Paper with a QR code to scan: the poster, table cards, umpires' slips and entries' private links."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.rules import RULE_SETS
from engine.words import _, ngettext
from tourney.entries.schemas import team_link
from tourney.events.schemas import SlipView, TableView
from tourney.events.service import note_printed_address
from tourney.events.tables import Competition, Event
from tourney.floor.umpires import umpire_names
from tourney.printing.documents.entry_lists import expected_by_name
from tourney.printing.layout.marks import Box, Form, Leaf, Mark, Text
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import Report
from tourney.printing.options import PrintOptions
from tourney.storage.transaction import Tx, batches
from tourney.text.languages import dotted
from tourney.text.money import format_money
from tourney.web.templates import day
from tourney.web.urls import url

SLIPS_ON_A_PAGE = 8
CARDS_ON_A_PAGE = 2
COMPETITIONS_ON_A_POSTER = 6


class Sign(NamedTuple):
    title: str
    url: str
    note: str = ""

    def values(self, suffix: object = "") -> dict[str, str]:
        """Its address is both scanned and spelt out."""
        return {f"{key}{suffix}": value for key, value in (self._asdict() | {"code": self.url}).items()}


def note_address(tx: Tx, event_id: str, options: PrintOptions) -> None:
    note_printed_address(tx, event_id, options.address)


def note_links(tx: Tx, competition_id: str, options: PrintOptions) -> None:
    note_address(tx, tx.find(Competition, competition_id).event_id, options)


def _table(number: int) -> str:
    return _("Table %(number)s", number=number)


def where_and_when(event: Event) -> str:
    return dotted(day(event.starts_on) if event.starts_on else "", event.venue)


def slips(tx: Tx, event: Event, options: PrintOptions) -> Printout:
    """The umpires' slips. Whoever holds one can score its table."""
    umpires = umpire_names(tx, event.id)
    signs = [
        Sign(_table(table.number), SlipView.of(table, options.address).url, umpires.get(table.id, ""))
        for table in event.tables
    ]
    advice = _(
        "Join the hall's Wi-Fi and scan this to score. Keep it in your pocket: whoever has it can score "
        "this table."
    )
    return Printout.of(tx, event, _("Umpire slips"), _slips(event, _("Umpire's slip"), advice, signs))


def private_links(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """A card for each entry that has not left, by name. Whoever holds one can act for that entry."""
    signs = [
        Sign(entry.name, team_link(entry, options.address), players)
        for entry, players in expected_by_name(tx, competition)
    ]
    title = _("Private links")
    advice = _("Scan this to see your next match and your fee. Keep it safe: whoever has it can act for you.")
    nobody = Report(title, competition.name, [], _("Nobody has entered yet."))
    return Printout.of(
        tx, competition.event, title, _slips(competition.event, competition.name, advice, signs) or [nobody]
    )


def _slips(event: Event, heading: str, advice: str, signs: Sequence[Sign]) -> list[Leaf]:
    """Private links to cut apart, with the words that each of them carries."""
    blank = event.name, heading, advice
    warning = _("Private: do not pin this page up. Cut it apart and hand each piece over.")
    head: list[Mark] = [
        Box(0, 0, 190, 11, 0xDD, 0.6),
        Text(warning, 3, 0, 184, 11, 13, "bold centred middle"),
    ]
    return [
        Leaf(
            [
                *head,
                *(
                    Form("slip", blank, sign.values(), 95 * (n % 2), 13 + 60 * (n // 2))
                    for n, sign in enumerate(page)
                ),
            ]
        )
        for page in batches(signs, SLIPS_ON_A_PAGE)
    ]


def table_cards(tx: Tx, event: Event, options: PrintOptions) -> Printout:
    """A card to lie on each table, with its public address."""
    signs = [Sign(_table(table.number), TableView.of(table, options.address).url) for table in event.tables]
    leaves = [
        Leaf([Form("table_card", event.name, sign.values(), y=126 * n) for n, sign in enumerate(page)])
        for page in batches(signs, CARDS_ON_A_PAGE)
    ]
    return Printout.of(tx, event, _("Table cards"), leaves)


def poster(tx: Tx, event: Event, options: PrintOptions) -> Printout:
    """The address of each competition's entry form."""
    signs = [
        Sign(one.name, event.address_to_enter(options.address) + url("enter_page", one.id), _terms(tx, one))
        for one in event.competitions
    ]
    signs = signs or [
        Sign(_("Follow the play"), event.address_to_follow(options.address) + url("event_page", event.id))
    ]
    leaves = []
    for page in batches(signs, COMPETITIONS_ON_A_POSTER):
        values = {"event": event.name, "where_and_when": where_and_when(event)}
        values["invitation"] = _("Scan to enter") if event.competitions else ""
        for number, sign in enumerate(page):
            values |= sign.values(number)
        leaves.append(Leaf([Form("poster", len(page), values)]))
    return Printout.of(tx, event, _("Entry poster"), leaves)


def _terms(tx: Tx, competition: Competition) -> str:
    size = ngettext("Singles", "Teams of %(num)d", competition.team_size)
    fee = format_money(competition.fee, competition.event.money)
    if not competition.fee:
        price = _("Free to enter")
    elif competition.team_size == 1 or competition.charges_each_player:
        price = _("%(fee)s a player", fee=fee)
    else:
        price = _("%(fee)s a team", fee=fee)
    title = _(RULE_SETS[competition.rules].title)
    return dotted(title if title != competition.name else "", size, price)
