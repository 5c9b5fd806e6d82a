"""What the engine is told about a match."""

from msgspec.structs import replace

from engine.formats import Bye
from engine.match import State, Terms, begin
from tourney.competition.matches.tables import Match


def terms_of(match: Match) -> Terms:
    """Those it began under, or else the stage's present ones."""
    if match.terms is not None:
        return match.terms
    stage, slots = match.stage, match.fixture.slots
    named = max((len(side.player_ids or ()) for side in match.sides), default=0) if match.parent_id else 0
    byes = (side for side, slot in enumerate(slots) if isinstance(slot, Bye))
    return Terms(
        rules=stage.rules,
        options=stage.options,
        match=stage.match,
        sides=len(slots),
        team_size=named or match.competition.team_size,
        cuts=match.fixture.cuts,
        absent=tuple(sorted({*match.absent, *byes})),
        seed=match.seed,
    )


def state_of(match: Match) -> State:
    return match.state or replace(begin(terms_of(match)), seq=match.seq)
