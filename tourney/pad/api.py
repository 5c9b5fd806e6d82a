"""What a pad asks for. It writes through the match's log, like any other program."""

from typing import Annotated

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromPath, HeaderParameter

from tourney.access.rules import Rule
from tourney.db import Database
from tourney.matches.tables import Match
from tourney.pad.schemas import TablePad
from tourney.pad.views import pad_view, table_pad
from tourney.scoring.guards import umpires_this_match
from tourney.web.guards import Guard

Device = Annotated[str | None, HeaderParameter(name="X-Device", max_length=64)]

umpires_this_table = Guard(
    Rule(("organizer", "umpire"), or_else=lambda _tx, actor, path: actor.holds == path["table_id"])
)


@get("/tables/{table_id:str}/pad", guards=[umpires_this_table])
async def read_table_pad(
    table_id: FromPath[str], db: NamedDependency[Database], device: Device = None
) -> TablePad:
    """The match on a table, with the words and choices that its pad shows."""
    return await db.read(table_pad, table_id, device)


@get("/matches/{match_id:str}/pad", guards=[umpires_this_match])
async def read_match_pad(
    match_id: FromPath[str], db: NamedDependency[Database], device: Device = None
) -> TablePad:
    """One match, with the words and choices that its pad shows."""
    return await db.read(lambda tx: TablePad(pad_view(tx, tx.find(Match, match_id), device), ""))
