"""Entries over the API."""

from litestar import post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from tourney.entries import service
from tourney.entries.schemas import EntryView, NewEntry
from tourney.web.guards import desk
from tourney.web.visit import Visit


@post("/competitions/{competition_id:str}/entries", guards=[desk])
async def add_entry(
    competition_id: FromPath[str], data: JSONBody[NewEntry], visit: NamedDependency[Visit]
) -> EntryView:
    """Enter a team or a player. It is accepted at once, paid or not."""
    return await visit.db.write(
        lambda tx: EntryView.of(service.add_entry(tx, competition_id, data, visit.actor))
    )
