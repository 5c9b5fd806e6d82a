"""Recording the play-off or lot that orders entries level on everything."""

import secrets

from msgspec import structs

from engine.refusals import Impossible, NotNow
from engine.words import _, listed
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition import lifecycle
from tourney.competition.draws import editing
from tourney.competition.draws.due import due
from tourney.competition.draws.field import names_in
from tourney.competition.draws.schemas import DrawChange, NewPlayoff
from tourney.competition.draws.stages import Drawn, drawn_stage, read_all
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def record(tx: Tx, competition_id: str, playoff: NewPlayoff, by: Actor) -> list[str]:
    """Answers with the entries in their new order. Recording it again replaces the order."""
    competition = tx.lock(Competition, competition_id)
    was = read_all(tx, competition)
    drawn, order = was[drawn_stage(competition, playoff.stage).number - 1], list(playoff.entries)
    step = due(tx, competition)
    is_for_wildcard = not drawn.format.is_complete(drawn.now()) and sorted(step.level) == sorted(order)
    if not is_for_wildcard:
        _check_level(drawn, order)
    if playoff.by_lot:
        if any(set(order) == set(earlier) for earlier in drawn.playoffs):
            raise NotNow(_("The order of these entries is already settled, and a lot is not drawn twice."))
        secrets.SystemRandom().shuffle(order)

    if is_for_wildcard:
        editing.apply(tx, competition.id, DrawChange(wildcard=order[0]), by)
    elif drawn.draw:
        drawn.draw.playoffs += (tuple(order),)
        lifecycle.settle(tx, competition, by, was=was, downstream=playoff.downstream)
    names = names_in(tx, competition.id)
    action = Action.drew_lots if playoff.by_lot else Action.recorded_playoff
    note(tx, competition.event_id, by, action, names=listed([names[entry] for entry in order]))
    return order


def _check_level(drawn: Drawn, order: list[str]) -> None:
    stage = drawn.now()
    if not drawn.format.is_complete(stage):
        raise NotNow(_("This stage is still being played. Settle a tie once it is complete."))
    table = drawn.format.standings(structs.replace(stage, playoffs=()))
    ranks = {row.entry: (row.group, row.rank) for row in table if row.entry not in stage.out}
    level = [entry for entry, rank in ranks.items() if rank == ranks.get(order[0])]
    if len(level) < 2 or sorted(level) != sorted(order):
        raise Impossible(_("Name each of the entries that are level with one another, once."), "entries")
