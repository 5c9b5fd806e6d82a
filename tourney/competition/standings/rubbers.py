"""The rubbers that each squad has won in a stage of team ties."""

from collections import Counter, defaultdict

from msgspec.structs import replace
from sqlalchemy import select

from engine import formats
from engine.formats import Meeting
from tourney.competition.matches.tables import Match
from tourney.events.stages import format_of
from tourney.events.tables import Stage
from tourney.storage.transaction import Tx

Rubbers = dict[str, Counter[str]]
"""By squad, and then by fixture."""


def rubbers_by_tie(
    tx: Tx, stage: Stage, tie: formats.Tie, played: formats.Stage, as_of: int | None
) -> Rubbers:
    """In decided ties up to a round. A bye, or a tie won without a rubber played, is worth every rubber."""
    won: Rubbers = defaultdict(Counter)
    ties = select(Match.key, Match.rubbers_won).where(
        Match.stage_id == stage.id, Match.parent_id.is_(None), Match.status == "finished"
    )
    scores = dict(tx.execute(ties).all())
    seated = {seating.fixture.key: seating.entries for seating in played.seatings}
    for entry, met in formats.meetings(played, as_of, byes=format_of(stage).bye_is_a_win).items():
        for meeting in met:
            score = scores.get(meeting.fixture)
            if score and any(score):
                won[entry][meeting.fixture] = score[seated[meeting.fixture].index(entry)]
            elif meeting.outcome == "win" and meeting.scored:
                won[entry][meeting.fixture] = len(tie.rubbers)
    return won


def in_rubbers(entry: str, line: list[list[Meeting]], won: Rubbers) -> list[list[Meeting]]:
    """One squad's line of a cross table."""
    return [
        [
            replace(one, scored=won[entry][one.fixture], conceded=won[one.opponent or ""][one.fixture])
            for one in cell
        ]
        for cell in line
    ]
