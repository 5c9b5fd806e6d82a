"""Paper with a QR code to scan: the poster, the table cards and the umpires' slips."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from engine.rules import RULE_SETS
from engine.words import _, ngettext
from tourney.access.links import link_key
from tourney.events.tables import Competition, Event
from tourney.fees.tables import PlayerFee
from tourney.floor.umpires import umpire_names
from tourney.languages import dotted
from tourney.money import format_money
from tourney.printing.choices import Choices
from tourney.printing.printout import Leaf, Printout
from tourney.transaction import Tx
from tourney.web.templates import day

SLIPS_ON_A_PAGE = 8
CARDS_ON_A_PAGE = 2
COMPETITIONS_ON_A_POSTER = 6


@dataclass(frozen=True)
class Sign:
    title: str
    url: str
    note: str = ""


@dataclass(frozen=True)
class Poster:
    where_and_when: str
    signs: Sequence[Sign]


def _pages(signs: Sequence[Sign], size: int) -> list[Sequence[Sign]]:
    return [signs[start : start + size] for start in range(0, len(signs), size)]


def _table(number: int) -> str:
    return _("Table %(number)s", number=number)


def where_and_when(event: Event) -> str:
    return dotted(day(event.starts_on) if event.starts_on else "", event.venue)


def slips(tx: Tx, event: Event, choices: Choices) -> Printout:
    umpires = umpire_names(tx, event.id)
    signs = [
        Sign(
            _table(table.number),
            f"{choices.address}/umpire/{link_key(table, event.secret)}",
            umpires.get(table.id, ""),
        )
        for table in event.tables
    ]
    return Printout.of(
        tx, event, _("Umpire slips"), [Leaf("slips", page) for page in _pages(signs, SLIPS_ON_A_PAGE)]
    )


def table_cards(tx: Tx, event: Event, choices: Choices) -> Printout:
    signs = [Sign(_table(table.number), f"{choices.address}/t/{table.id}") for table in event.tables]
    return Printout.of(
        tx, event, _("Table cards"), [Leaf("table_cards", page) for page in _pages(signs, CARDS_ON_A_PAGE)]
    )


def poster(tx: Tx, event: Event, choices: Choices) -> Printout:
    signs = [
        Sign(one.name, f"{choices.address}/c/{one.id}/enter", _terms(tx, one)) for one in event.competitions
    ]
    signs = signs or [Sign(_("Follow the play"), f"{choices.address}/e/{event.id}")]
    leaves = [
        Leaf("poster", Poster(where_and_when(event), page))
        for page in _pages(signs, COMPETITIONS_ON_A_POSTER)
    ]
    return Printout.of(tx, event, _("Entry poster"), leaves)


def _terms(tx: Tx, competition: Competition) -> str:
    size = ngettext("Singles", "Teams of %(num)d", competition.team_size)
    fee = format_money(competition.fee, competition.event.currency)
    if not competition.fee:
        price = _("Free to enter")
    elif competition.team_size == 1 or tx.scalar(
        select(PlayerFee.id).filter_by(competition_id=competition.id)
    ):
        price = _("%(fee)s a player", fee=fee)
    else:
        price = _("%(fee)s a team", fee=fee)
    title = _(RULE_SETS[competition.rules].title)
    return dotted(title if title != competition.name else "", size, price)
