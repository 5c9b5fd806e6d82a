"""Draws over the API."""

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from sqlalchemy.orm import joinedload

from tourney.draws import drawing
from tourney.draws.schemas import DrawView, NewDraw
from tourney.events.tables import Competition
from tourney.matches.queries import in_order
from tourney.matches.tables import Match
from tourney.matches.views import MatchView, match_views
from tourney.shapes import Items, Limit
from tourney.transaction import Tx
from tourney.web.guards import anyone, organizers
from tourney.web.visit import Visit


@post("/competitions/{competition_id:str}/draw", guards=[organizers])
async def draw(
    competition_id: FromPath[str], data: JSONBody[NewDraw], visit: NamedDependency[Visit]
) -> DrawView:
    """Draw and publish the next stage or round."""
    job = await visit.db.read(drawing.prepare, competition_id, data)
    fixtures = await drawing.pair_aside(job, visit.site.workers)
    return await visit.db.write(drawing.publish, competition_id, job, fixtures, visit.actor)


@get("/competitions/{competition_id:str}/matches", guards=[anyone])
async def list_matches(
    competition_id: FromPath[str], visit: NamedDependency[Visit], limit: FromQuery[Limit | None] = None
) -> Items[MatchView]:
    """A competition's matches in playing order, with later rounds and without byes."""

    def query(tx: Tx) -> Items[MatchView]:
        matches = in_order(tx.find(Competition, competition_id).id).options(joinedload(Match.table))
        return Items(match_views(tx.scalars(matches.limit(limit)).all()))

    return await visit.db.read(query)
