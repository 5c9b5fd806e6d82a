"""Players scoring their own table over the API, with their entry's link as the token."""

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Struct
from sqlalchemy import select

from engine.match import entries
from tourney.access.actors import Actor
from tourney.access.rules import Path, Rule
from tourney.db import Database
from tourney.matches.tables import Match, Side
from tourney.matches.views import MatchView, match_view
from tourney.pad import proposals
from tourney.pad.tables import Proposal
from tourney.shapes import Id, Input
from tourney.transaction import Tx, not_found
from tourney.web.guards import Guard


def _is_seated(tx: Tx, actor: Actor, path: Path) -> bool:
    seat = select(Side.id).where(Side.match_id == path["match_id"], Side.entry_id == actor.holds)
    return actor.holds is not None and tx.scalar(seat) is not None


plays_this_match = Guard(Rule(("organizer",), or_else=_is_seated))


class ProposalView(Struct):
    id: str
    entry: str
    result: entries.Result


class ProposalConfirmation(Input):
    proposal: Id


def _view(proposal: Proposal | None) -> ProposalView:
    if proposal is None:
        raise not_found()
    return ProposalView(proposal.id, proposal.entry_id, proposal.typed)


@get("/matches/{match_id:str}/proposal", guards=[plays_this_match])
async def read_proposal(match_id: FromPath[str], db: NamedDependency[Database]) -> ProposalView:
    """The result that one side has entered, and no opponent has yet confirmed."""
    return await db.read(lambda tx: _view(proposals.standing_proposal(tx, tx.find(Match, match_id))))


@post("/matches/{match_id:str}/proposal", guards=[plays_this_match])
async def propose_result(
    match_id: FromPath[str],
    data: JSONBody[entries.Result],
    db: NamedDependency[Database],
    actor: NamedDependency[Actor],
) -> ProposalView:
    """Enter the result of your own match, for an opponent to confirm."""
    return await db.write(lambda tx: _view(proposals.propose(tx, match_id, data, actor)))


@post("/matches/{match_id:str}/proposal/confirmation", guards=[plays_this_match])
async def confirm_proposal(
    match_id: FromPath[str],
    data: JSONBody[ProposalConfirmation],
    db: NamedDependency[Database],
    actor: NamedDependency[Actor],
) -> MatchView:
    """Agree to the result that an opponent entered, which finishes the match."""
    return await db.write(lambda tx: match_view(proposals.confirm(tx, match_id, data.proposal, actor)))
