"""Seasons and players' records over the API."""

from litestar import delete, get, post, put
from litestar.params import FromPath, FromQuery, JSONBody

from tourney.access.guards import anyone, organizers, owners
from tourney.profiles.cache import in_turn
from tourney.seasons import paper, seeding, service
from tourney.seasons.careers import career_of
from tourney.seasons.schemas import CareerView, NewSeason, NewSeasonSeeds, SeasonTableView, SeasonView
from tourney.seasons.table import table_of
from tourney.seasons.tables import Season
from tourney.storage.transaction import Tx
from tourney.web.responses import Reply
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit, reading, writing


@get("/seasons", guards=[anyone])
@reading
def list_seasons(tx: Tx, visit: CurrentVisit, limit: Limit = None) -> Items[SeasonView]:
    """Newest first."""
    return Items(
        [service.view_of(one, visit.address) for one in service.seasons_for(tx, visit.actor)[:limit]]
    )


@post("/seasons", guards=[owners])
@writing
def add_season(tx: Tx, data: JSONBody[NewSeason], visit: CurrentVisit) -> SeasonView:
    """Make a season."""
    return service.view_of(service.save_season(tx, None, data, visit.actor), visit.address)


@get("/seasons/{season_id:str}", guards=[anyone])
@reading
def read_season(tx: Tx, season_id: FromPath[str], visit: CurrentVisit) -> SeasonView:
    """Its scale and competitions."""
    return service.view_of(tx.find(Season, season_id), visit.address)


@put("/seasons/{season_id:str}", guards=[owners])
@writing
def put_season(
    tx: Tx, season_id: FromPath[str], data: JSONBody[NewSeason], visit: CurrentVisit
) -> SeasonView:
    """Replace its settings. A new scale works all its points out again."""
    return service.view_of(service.save_season(tx, season_id, data, visit.actor), visit.address)


@delete("/seasons/{season_id:str}", guards=[owners])
async def delete_season(season_id: FromPath[str], visit: CurrentVisit) -> None:
    """Its competitions stay."""
    await visit.db.write(service.delete_season, season_id)


@get("/seasons/{season_id:str}/table", guards=[anyone])
@reading
def read_season_table(tx: Tx, season_id: FromPath[str], limit: Limit = None) -> SeasonTableView:
    """Best first, with each event's points, and the tables of clubs and nations."""
    table = table_of(tx, tx.find(Season, season_id))
    table.items = table.items[:limit]
    return table


@get("/seasons/{season_id:str}/file", guards=[anyone], media_type="application/octet-stream")
async def season_file(
    season_id: FromPath[str], visit: CurrentVisit, kind: FromQuery[paper.Kind] = "pdf"
) -> Reply:
    """The table as a PDF or a spreadsheet."""
    return await paper.table_file(visit, season_id, kind)


@post("/competitions/{competition_id:str}/season-seeds", guards=[organizers], status_code=204)
async def seed_from_season(
    competition_id: FromPath[str], data: JSONBody[NewSeasonSeeds], visit: CurrentVisit
) -> None:
    """Replace the seeds by a season's table, or by a sheet's ratings."""
    await visit.db.write(seeding.seed, competition_id, data, visit.actor)


@get("/players/{player_id:str}/career", guards=[anyone])
async def read_career(player_id: FromPath[str], visit: CurrentVisit) -> CareerView:
    """Their events, places, rating and head-to-head records."""
    return await in_turn(visit.db, visit.db.read(career_of, player_id))
