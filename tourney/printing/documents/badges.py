"""Name badges, to cut apart."""

from collections import defaultdict

from sqlalchemy import select

from engine.words import _
from tourney.entries.tables import Entry, Player
from tourney.events.tables import Competition, Event
from tourney.printing.layout.marks import Form, Leaf, Logo, Mark
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import Report
from tourney.printing.letterheads import letterhead_of
from tourney.printing.options import PrintOptions
from tourney.printing.people import team_of
from tourney.storage.transaction import Tx, batches
from tourney.text.languages import dotted

BADGES_ON_A_PAGE = 8
_WIDTH, _HEIGHT = 95, 63


def badges(tx: Tx, event: Event, options: PrintOptions) -> Printout:
    """One for each player of an accepted entry, however many competitions they are in, by name."""
    teams = _teams_by_player(tx, event)
    players = sorted(teams, key=lambda player: (player.real_name.casefold(), player.namesake))
    has_logo = letterhead_of(tx, event.id).logo is not None
    leaves = []
    for page in batches(players, BADGES_ON_A_PAGE):
        marks: list[Mark] = []
        for number, player in enumerate(page):
            x, y = _WIDTH * (number % 2), _HEIGHT * (number // 2)
            values = {
                "event": event.name,
                "name": player.real_name,
                "team": dotted(*dict.fromkeys(teams[player])),
                "club": player.club,
                "nation": player.nation,
            }
            marks += [Form("badge", has_logo, values, x, y), Logo(x + 5, y + 3.5, 28, 15)]
        leaves.append(Leaf(marks))
    title = _("Name badges")
    return Printout.of(tx, event, title, leaves or [Report(title, "", [], _("Nobody has entered yet."))])


def _teams_by_player(tx: Tx, event: Event) -> dict[Player, list[str]]:
    """An entry that is called after its players adds no team."""
    accepted = select(Entry).join(Competition).where(Entry.event_id == event.id, Entry.status == "accepted")
    teams: dict[Player, list[str]] = defaultdict(list)
    for entry in tx.scalars(accepted.order_by(Competition.number, Entry.number)):
        for player in entry.players:
            teams[player] += [team_of(entry)]
    return teams
