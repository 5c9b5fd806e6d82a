"""What the pad's scripts ask for. It changes with them, and is no part of the API."""

import asyncio
import gzip
from typing import Annotated

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import Stream

from tourney.access.guards import anyone
from tourney.competition.log.schemas import DEVICE, Seq
from tourney.events.service import set_pad_readiness
from tourney.pad import runtime, tablets
from tourney.pad.guards import scores_this_match, umpires_this_table
from tourney.pad.views import Asker, PadScreen, ask_to_reload, match_pad, table_pad
from tourney.storage.transaction import not_found
from tourney.text.languages import languages
from tourney.web.assets import KEEP_FOR_GOOD
from tourney.web.responses import Reply, accepts_gzip
from tourney.web.visit import CurrentVisit

Device = Annotated[str | None, DEVICE]


@get("/api/pad/tables/{table_id:str}", guards=[umpires_this_table])
async def read_table_pad(
    table_id: FromPath[str],
    visit: CurrentVisit,
    device: Device = None,
    rows: FromQuery[Seq | None] = None,
    last: FromQuery[str] = "",
) -> PadScreen:
    screen = await visit.db.read_first(table_pad, table_id, Asker(visit.actor, device, rows, last))
    if visit.request.headers.get("x-pad-version") != screen.version:
        ask_to_reload(screen)
        await visit.db.write(set_pad_readiness, table_id, False)
    return screen


@get("/api/pad/matches/{match_id:str}", guards=[scores_this_match])
async def read_match_pad(
    match_id: FromPath[str],
    visit: CurrentVisit,
    device: Device = None,
    rows: FromQuery[Seq | None] = None,
    last: FromQuery[str] = "",
) -> PadScreen:
    return await visit.db.read_first(match_pad, match_id, Asker(visit.actor, device, rows, last))


@get("/api/pad/tables/{table_id:str}/next", guards=[umpires_this_table])
async def read_next_pad(
    table_id: FromPath[str], visit: CurrentVisit, device: Device = None
) -> tablets.NextMatch:
    return await visit.db.read(tablets.next_match, table_id, Asker(visit.actor, device, 0))


@post("/api/pad/tables/{table_id:str}/next", guards=[umpires_this_table])
async def begin_next_match(
    table_id: FromPath[str], data: JSONBody[tablets.BegunMatch], visit: CurrentVisit
) -> None:
    await visit.db.write(tablets.begin, table_id, data, visit.actor)


@post("/api/pad/tables/{table_id:str}/readiness", guards=[umpires_this_table])
async def report_readiness(
    table_id: FromPath[str], data: JSONBody[tablets.Readiness], visit: CurrentVisit
) -> None:
    await visit.db.write(set_pad_readiness, table_id, data.is_ready)


@get("/api/pad/python/{mark:str}/{name:str}", guards=[anyone])
async def runtime_file(mark: FromPath[str], name: FromPath[str], visit: CurrentVisit) -> Stream:
    found = await asyncio.to_thread(runtime.python_file, name)
    if found is None or mark not in runtime.python_address().split("/"):
        raise not_found()
    (body, media_type), headers = found, {"cache-control": KEEP_FOR_GOOD, "vary": "accept-encoding"}
    if accepts_gzip(visit.request):
        headers["content-encoding"] = "gzip"
    else:
        body = await asyncio.to_thread(gzip.decompress, body)
    headers["content-length"] = str(len(body))
    return Stream(runtime.in_turn(body, visit.site.downloads), media_type=media_type, headers=headers)


@get("/api/pad/rules/{mark:str}/{code:str}", guards=[anyone])
async def rules_bundle(mark: FromPath[str], code: FromPath[str]) -> Reply:
    body = await asyncio.to_thread(runtime.bundle, mark, code) if code in languages() else None
    if body is None:
        raise not_found()
    return Response(body, media_type="application/zip", headers={"cache-control": KEEP_FOR_GOOD})
