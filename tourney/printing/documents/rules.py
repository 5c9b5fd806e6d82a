"""The rules in force, to pin up."""

from engine.words import _
from tourney.events.tables import Competition
from tourney.printing.options import PrintOptions
from tourney.printing.printout import Leaf, Printout
from tourney.rulebook.books import in_force
from tourney.storage.transaction import Tx


def rules(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """Each stage's settings, and every rule of its rule set."""
    leaf = Leaf("rules", (competition.name, in_force(competition)))
    return Printout.of(tx, competition.event, _("Rules: %(name)s", name=competition.name), [leaf])
