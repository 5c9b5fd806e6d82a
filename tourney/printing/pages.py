"""The print centre, and the addresses that pages link to for paper."""

from typing import Annotated

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromPath, QueryParameter

from tourney.printing import centre, service
from tourney.printing.api import PDF, SPREADSHEET
from tourney.printing.choices import Choices
from tourney.printing.service import paths, spreadsheets
from tourney.shapes import ONE_LINE
from tourney.web.guards import anyone, desk, organizers
from tourney.web.responses import Reply
from tourney.web.visit import Visit

COMPETITION, EVENT = "/manage/competitions/{competition_id:str}", "/manage/events/{event_id:str}"
Asked = NamedDependency[Choices]
Visiting = NamedDependency[Visit]


@get(f"{EVENT}/print", guards=[desk])
async def print_centre(
    event_id: FromPath[str],
    visit: Visiting,
    competition: Annotated[str | None, QueryParameter(max_length=64, pattern=ONE_LINE)] = None,
) -> Reply:
    advice = await centre.advice(visit, event_id)
    return await visit.show(centre.page, event_id, competition, visit.actor, advice)


@get(paths("/c/{competition_id:str}", service.PUBLIC), guards=[anyone], **PDF)
async def public_paper(competition_id: FromPath[str], choices: Asked, visit: Visiting) -> Reply:
    return await service.public_paper(visit, competition_id, choices)


@get(paths(COMPETITION, service.FOR_THE_DESK), guards=[desk], **PDF)
async def desk_paper(competition_id: FromPath[str], choices: Asked, visit: Visiting) -> Reply:
    return await service.desk_paper(visit, competition_id, choices)


@get(f"{COMPETITION}/score-sheets.pdf", guards=[desk], **PDF)
async def sheets(competition_id: FromPath[str], choices: Asked, visit: Visiting) -> Reply:
    return await service.sheets(visit, competition_id, choices)


@get("/m/{match_id:str}/sheet.pdf", guards=[anyone], **PDF)
async def sheet(match_id: FromPath[str], choices: Asked, visit: Visiting) -> Reply:
    return await service.sheet(visit, match_id, choices)


@get(paths(EVENT, service.SIGNS), guards=[desk], **PDF)
async def sign(event_id: FromPath[str], choices: Asked, visit: Visiting) -> Reply:
    return await service.sign(visit, event_id, choices)


@get(f"{EVENT}/slips.pdf", guards=[organizers], **PDF)
async def slips(event_id: FromPath[str], choices: Asked, visit: Visiting) -> Reply:
    return await service.slips(visit, event_id, choices)


@get(f"{EVENT}/cash-up.pdf", guards=[desk], **PDF)
async def cash_up(event_id: FromPath[str], choices: Asked, visit: Visiting) -> Reply:
    return await service.cash_up(visit, event_id, choices)


@get("/manage/payments/{payment_id:str}/receipt.pdf", guards=[desk], **PDF)
async def receipt(payment_id: FromPath[str], choices: Asked, visit: Visiting) -> Reply:
    return await service.receipt(visit, payment_id, choices)


@get(paths(COMPETITION, spreadsheets(service.COMPETITION_EXPORTS)), guards=[desk], **SPREADSHEET)
async def competition_export(competition_id: FromPath[str], choices: Asked, visit: Visiting) -> Reply:
    return await service.competition_export(visit, competition_id, choices)


@get(paths(EVENT, spreadsheets(service.EVENT_EXPORTS)), guards=[desk])
async def event_export(event_id: FromPath[str], visit: Visiting) -> Reply:
    return await service.event_export(visit, event_id)
