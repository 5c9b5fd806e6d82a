"""Ladders, and seeding from one, over the API."""

from litestar import delete, get, post, put
from litestar.params import FromPath, FromQuery, JSONBody

from tourney.access.guards import anyone, organizers, owners
from tourney.profiles import ladders
from tourney.profiles.cache import in_turn
from tourney.profiles.schemas import (
    LadderOrder,
    LadderSeedView,
    LadderSettings,
    LadderSummaryView,
    LadderView,
    NewLadderSeeds,
)
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit


@get("/ladders", guards=[anyone])
async def list_ladders(visit: CurrentVisit, limit: Limit = None) -> Items[LadderSummaryView]:
    """The online ladder, the public ones, and your own organization's."""
    return Items.of(await visit.db.read(ladders.ladders_for, visit.actor), limit)


@get("/ladders/{ladder:str}", guards=[anyone])
async def read_ladder(
    ladder: FromPath[str], visit: CurrentVisit, order: FromQuery[LadderOrder] = "rating", limit: Limit = None
) -> LadderView:
    """A ladder, best first. The one called `online` can also be ordered by points."""
    view = await in_turn(visit.db, visit.db.read(ladders.read_ladder, ladder, order, visit.actor))
    view.items = view.items[:limit]
    return view


@put("/ladder", guards=[owners])
async def keep_ladder(data: JSONBody[LadderSettings], visit: CurrentVisit) -> LadderSummaryView:
    """Start or change the organization's ladder. Its earlier events count too."""
    return await visit.db.write(ladders.keep_ladder, data, visit.actor)


@delete("/ladder", guards=[owners])
async def drop_ladder(visit: CurrentVisit) -> None:
    """Stop keeping a ladder. No result is lost."""
    await visit.db.write(ladders.drop_ladder, visit.actor)


@get("/competitions/{competition_id:str}/ladder-seeds", guards=[organizers])
async def propose_ladder_seeds(
    competition_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[LadderSeedView]:
    """The seeds that the organization's ladder would give."""
    return Items.of(await in_turn(visit.db, visit.db.read(ladders.propose_seeds, competition_id)), limit)


@post("/competitions/{competition_id:str}/ladder-seeds", guards=[organizers], status_code=200)
async def seed_from_ladder(
    competition_id: FromPath[str], data: JSONBody[NewLadderSeeds], visit: CurrentVisit
) -> Items[LadderSeedView]:
    """Replace the competition's seeds with the ladder's. Refused once it is drawn."""
    return Items(await ladders.seed_from_ladder(visit.db, competition_id, data, visit.actor))


ROUTES = [list_ladders, read_ladder, keep_ladder, drop_ladder, propose_ladder_seeds, seed_from_ladder]
