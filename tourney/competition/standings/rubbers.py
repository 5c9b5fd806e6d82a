"""The rubbers that each squad has won in a stage of team ties."""

from collections import Counter

from sqlalchemy import select

from engine import formats
from tourney.competition.matches.tables import Match
from tourney.events.stages import format_of
from tourney.events.tables import Stage
from tourney.storage.transaction import Tx


def rubbers_won(
    tx: Tx, stage: Stage, tie: formats.Tie, played: formats.Stage, as_of: int | None
) -> Counter[str]:
    """In decided ties up to a round. A bye, or a tie won without a rubber played, is worth every rubber."""
    won: Counter[str] = Counter()
    ties = select(Match.key, Match.rubbers_won).where(
        Match.stage_id == stage.id, Match.parent_id.is_(None), Match.status == "finished"
    )
    scores = dict(tx.execute(ties).all())
    seated = {seating.fixture.key: seating.entries for seating in played.seatings}
    for entry, met in formats.meetings(played, as_of, byes=format_of(stage).bye_is_a_win).items():
        for meeting in met:
            score = scores.get(meeting.fixture)
            if score and any(score):
                won[entry] += score[seated[meeting.fixture].index(entry)]
            elif meeting.outcome == "win" and meeting.scored:
                won[entry] += len(tie.rubbers)
    return won
