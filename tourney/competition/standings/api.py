"""Standings over the API."""

from litestar import Response, get
from litestar.params import FromPath

from tourney.access.guards import anyone
from tourney.competition.standings import service
from tourney.competition.standings.categories import CategoryView, by_category
from tourney.competition.standings.schemas import StageStandingsView, StandingsView
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx, event_topic
from tourney.web.shapes import Items, Limit, Ordinal
from tourney.web.visit import CurrentVisit, reading


@get("/competitions/{competition_id:str}/standings", guards=[anyone])
async def read_standings(
    competition_id: FromPath[str],
    visit: CurrentVisit,
    stage: Ordinal = None,
    round: Ordinal = None,
    limit: Limit = None,
) -> Response[StandingsView]:
    """Overall places, or the table of one `stage`. With `round`, no later match counts."""

    def query(tx: Tx) -> tuple[StandingsView, list[str]]:
        competition = tx.find(Competition, competition_id)
        answer = service.standings(tx, competition, stage, round)
        answer.items = answer.items[:limit]
        return answer, [event_topic(competition.event_id)]

    return await visit.json_cached(query)


@get("/competitions/{competition_id:str}/standings/groups", guards=[anyone])
async def read_stage_standings(
    competition_id: FromPath[str], visit: CurrentVisit, stage: Ordinal = None, round: Ordinal = None
) -> Response[StageStandingsView]:
    """A `stage`, by default the first: its standings by group, with headings and cross tables."""

    def query(tx: Tx) -> tuple[StageStandingsView, list[str]]:
        competition = tx.find(Competition, competition_id)
        tables = service.stage_standings(tx, service.numbered(competition, stage or 1), round)
        return tables, [event_topic(competition.event_id)]

    return await visit.json_cached(query)


@get("/competitions/{competition_id:str}/categories", guards=[anyone])
@reading
def list_categories(tx: Tx, competition_id: FromPath[str], limit: Limit = None) -> Items[CategoryView]:
    """The overall places among women, juniors, veterans and nations, where the competition ranks them."""
    return Items.of(by_category(tx, tx.find(Competition, competition_id)), limit)
