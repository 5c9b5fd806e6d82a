"""What captains and the organizer would do for the team ties of a rehearsal."""

from itertools import cycle, islice

from sqlalchemy import select

from engine.match import entries
from tourney.competition.log.schemas import Submission
from tourney.competition.log.service import submit
from tourney.competition.matches.tables import Match
from tourney.competition.ties.schemas import NewLineUp
from tourney.competition.ties.service import hand_in, tie_view
from tourney.events.tables import Stage
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def captain_ties(tx: Tx, event_id: str, by: Actor) -> None:
    """Hand in line-ups that take the players in turn, and give a level tie to its first side."""
    open_ties = (
        select(Match)
        .join(Stage, Stage.id == Match.stage_id)
        .where(
            Match.event_id == event_id,
            Match.parent_id.is_(None),
            Match.status.in_(("ready", "playing")),
            Stage.tie.is_not(None),
        )
    )
    for tie in tx.scalars(open_ties).all():
        view = tie_view(tx, tie)
        if view.level:
            submit(tx, tie.id, Submission(new_id(), tie.seq, entries.Result(places=(1, 2))), by)
        for squad in (squad for squad in view.squads if not squad.handed_in):
            players = cycle(squad.players)
            line_up = [list(islice(players, size)) for size in view.setup.sizes]
            hand_in(tx, tie.id, squad.entry, NewLineUp(line_up), by)
