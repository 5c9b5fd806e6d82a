"""Players scoring their own table over the API, with their entry's link as the token."""

from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct, field

from engine.match import Result, entries
from tourney.competition.log.schemas import SentEntry, Sides, Submission
from tourney.competition.matches.tables import Match
from tourney.competition.matches.views import MatchView, match_view
from tourney.pad import proposals
from tourney.pad.guards import plays_this_match
from tourney.storage.transaction import Tx, not_found
from tourney.web.shapes import Id, Input
from tourney.web.visit import CurrentVisit, writing


class NewResultProposal(Input):
    """`games`, or men `left`, or only `places`, as in a log's `result` entry."""

    games: Annotated[tuple[entries.Scores, ...], Meta(max_length=20)] | None = None
    left: entries.Scores | None = None
    places: entries.Scores | None = None
    sides: Sides | None = field(name="entries", default=None)


class ResultProposalView(Struct):
    id: str
    entry: str
    """The side that made it."""
    result: Result


class ResultProposalConfirmation(Input):
    proposal: Id


def _standing(tx: Tx, match_id: str) -> ResultProposalView:
    match = tx.find(Match, match_id)
    if (proposal := proposals.standing_proposal(tx, match)) is None:
        raise not_found()
    return ResultProposalView(proposal.row.id, proposal.row.entry_id, proposal.result)


@post("/matches/{match_id:str}/players-log", guards=[plays_this_match])
@writing
def record_players_log_entry(
    tx: Tx, match_id: FromPath[str], data: JSONBody[SentEntry], visit: CurrentVisit
) -> MatchView:
    """Add the toss, the clock or a board to your own match's log. Only an opponent can `confirm`."""
    sent = Submission.of(data, None)
    return match_view(proposals.record(tx, match_id, sent, visit.actor))


@get("/matches/{match_id:str}/proposal", guards=[plays_this_match])
async def read_proposal(match_id: FromPath[str], visit: CurrentVisit) -> ResultProposalView:
    """The result that one side has entered, and no opponent has yet confirmed."""
    return await visit.db.read(_standing, match_id)


@post("/matches/{match_id:str}/proposal", guards=[plays_this_match])
@writing
def propose_result(
    tx: Tx, match_id: FromPath[str], data: JSONBody[NewResultProposal], visit: CurrentVisit
) -> ResultProposalView:
    """Enter the result of your own match, for an opponent to confirm."""
    typed = entries.Result(games=data.games, left=data.left, places=data.places)
    proposals.propose(tx, match_id, typed, data.sides, visit.actor)
    return _standing(tx, match_id)


@post("/matches/{match_id:str}/proposal/confirmation", guards=[plays_this_match])
@writing
def confirm_proposal(
    tx: Tx, match_id: FromPath[str], data: JSONBody[ResultProposalConfirmation], visit: CurrentVisit
) -> MatchView:
    """Agree to the result that an opponent entered, which finishes the match."""
    return match_view(proposals.confirm(tx, match_id, data.proposal, visit.actor))
