"""The organization's players over the API."""

from litestar import get, patch, post
from litestar.params import FromPath, FromQuery, JSONBody

from tourney.access.guards import organizers, owners
from tourney.entries import players
from tourney.entries.schemas import ErasureView, PlayerChanges, PlayerMerge, PlayerView
from tourney.entries.tables import Player
from tourney.profiles import merging
from tourney.web.shapes import Items, Limit, Line
from tourney.web.visit import CurrentVisit


def _view(player: Player) -> PlayerView:
    return PlayerView.of(player, private=True)


@get("/players", guards=[owners])
async def list_players(
    visit: CurrentVisit, q: FromQuery[Line] = "", limit: Limit = None
) -> Items[PlayerView]:
    """The organization's players by name. `q` searches names, clubs, phones and codes."""
    query = players.players_query(visit.actor, q).limit(limit)
    return Items(await visit.db.read(lambda tx: [*map(_view, tx.scalars(query))]))


@get("/players/{player_id:str}", guards=[owners])
async def read_player(player_id: FromPath[str], visit: CurrentVisit) -> PlayerView:
    """One player, with their contact details."""
    return await visit.db.read(lambda tx: _view(tx.find(Player, player_id)))


@patch("/players/{player_id:str}", guards=[owners])
async def change_player(
    player_id: FromPath[str], data: JSONBody[PlayerChanges], visit: CurrentVisit
) -> PlayerView:
    """Change a player's name or details, in every entry that they are in."""
    return await visit.db.write(lambda tx: _view(players.change_player(tx, player_id, data, visit.actor)))


@post("/players/{player_id:str}/merge", guards=[owners])
async def merge_players(
    player_id: FromPath[str], data: JSONBody[PlayerMerge], visit: CurrentVisit
) -> PlayerView:
    """Give this player everything that a duplicate played, and delete the duplicate."""
    return await visit.db.write(
        lambda tx: _view(merging.merge_players(tx, player_id, data.duplicate, visit.actor))
    )


@post("/events/{event_id:str}/erasure", guards=[organizers])
async def erase_contacts(event_id: FromPath[str], visit: CurrentVisit) -> ErasureView:
    """Erase phones, emails, codes, answers and imported sheets for good. Names and results stay."""
    return await visit.db.write(players.erase_contacts, event_id, visit.actor)


ROUTES = [list_players, read_player, change_player, merge_players, erase_contacts]
