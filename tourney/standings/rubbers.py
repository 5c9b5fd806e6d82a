"""The rubbers that each squad has won in a stage of team ties."""

from collections import Counter

from sqlalchemy import select

from engine import formats
from engine.formats.standings import PointsTable, meetings
from tourney.events.stages import format_of, tie_of
from tourney.events.tables import Stage
from tourney.matches.tables import Match
from tourney.transaction import Tx


def rubbers_won(tx: Tx, stage: Stage, played: formats.Stage, as_of: int | None) -> Counter[str]:
    """In decided ties up to a round. A bye, or a tie won without a rubber played, is worth every rubber."""
    format, tie = format_of(stage), tie_of(stage)
    won: Counter[str] = Counter()
    if tie is None or not isinstance(format, PointsTable):
        return won
    ties = select(Match.key, Match.rubbers_won).where(
        Match.stage_id == stage.id, Match.parent_id.is_(None), Match.status == "finished"
    )
    scores = dict(tx.execute(ties).all())
    seated = {seating.fixture.key: seating.entries for seating in played.seatings}
    for entry, met in meetings(played, as_of, byes=format.bye_is_a_win).items():
        for meeting in met:
            score = scores.get(meeting.fixture)
            if score and any(score):
                won[entry] += score[seated[meeting.fixture].index(entry)]
            elif meeting.outcome == "win" and meeting.scored:
                won[entry] += len(tie.rubbers)
    return won
