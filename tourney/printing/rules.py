"""The rules in force, to pin up."""

from engine.words import _
from tourney.events.tables import Competition
from tourney.printing.choices import Choices
from tourney.printing.printout import Leaf, Printout
from tourney.rulebook.books import in_force
from tourney.transaction import Tx


def rules(tx: Tx, competition: Competition, choices: Choices) -> Printout:
    leaf = Leaf("rules", (competition.name, in_force(competition)))
    return Printout.of(tx, competition.event, _("Rules: %(name)s", name=competition.name), [leaf])
