"""All the paper that a competition starts with."""

from dataclasses import replace

from tourney.events.tables import Competition
from tourney.printing.documents import brackets, score_sheets, signs
from tourney.printing.layout.printout import Printout
from tourney.printing.options import PrintOptions
from tourney.storage.transaction import Tx


def start(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """The bracket, the blank score sheets and, far from what is pinned up, the umpires' slips."""
    printouts = (
        brackets.bracket(tx, competition, options),
        score_sheets.score_sheets(tx, competition, replace(options, which="blank")),
        signs.slips(tx, competition.event, options),
    )
    parts = [part for printout in printouts for part in printout.parts]
    return Printout.of(tx, competition.event, competition.name, parts)


def note_start(tx: Tx, competition_id: str, options: PrintOptions) -> None:
    score_sheets.note_sheets(tx, competition_id, replace(options, which="blank"))
