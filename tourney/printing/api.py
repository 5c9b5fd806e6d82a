"""Paper and exports over the API."""

from typing import Any

from litestar import get
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath

from tourney.printing import service
from tourney.printing.choices import Choices, choices_asked, form_asked
from tourney.printing.service import paths, spreadsheets
from tourney.web.guards import anyone, desk, organizers
from tourney.web.responses import Reply
from tourney.web.visit import Visit

PDF: dict[str, Any] = {"dependencies": {"choices": Provide(choices_asked)}, "media_type": "application/pdf"}
PLAIN_PDF: dict[str, Any] = {**PDF, "dependencies": {"choices": Provide(form_asked)}}
SPREADSHEET: dict[str, Any] = {**PDF, "media_type": "application/octet-stream"}

COMPETITION, EVENT = "/competitions/{competition_id:str}", "/events/{event_id:str}"


@get(paths(COMPETITION, service.PUBLIC), guards=[anyone], **PDF)
async def print_for_anyone(
    competition_id: FromPath[str], choices: NamedDependency[Choices], visit: NamedDependency[Visit]
) -> Reply:
    """What is public, on paper. `which=blank` gives a bracket without its results."""
    return await service.public_paper(visit, competition_id, choices)


@get(paths(COMPETITION, service.FOR_THE_DESK), guards=[desk], **PDF)
async def print_for_the_desk(
    competition_id: FromPath[str], choices: NamedDependency[Choices], visit: NamedDependency[Visit]
) -> Reply:
    """The lists of entries, and certificates for the first `places`, or with 0 for everyone."""
    return await service.desk_paper(visit, competition_id, choices)


@get(f"{COMPETITION}/score-sheets.pdf", guards=[desk], **PDF)
async def print_score_sheets(
    competition_id: FromPath[str], choices: NamedDependency[Choices], visit: NamedDependency[Visit]
) -> Reply:
    """A sheet for each match: blank if it is still to be played, and otherwise completed."""
    return await service.sheets(visit, competition_id, choices)


@get("/matches/{match_id:str}/sheet.pdf", guards=[anyone], **PDF)
async def print_score_sheet(
    match_id: FromPath[str], choices: NamedDependency[Choices], visit: NamedDependency[Visit]
) -> Reply:
    """One match's sheet."""
    return await service.sheet(visit, match_id, choices)


@get(paths(EVENT, service.SIGNS), guards=[desk], **PLAIN_PDF)
async def print_sign(
    event_id: FromPath[str], choices: NamedDependency[Choices], visit: NamedDependency[Visit]
) -> Reply:
    """Paper with public QR codes."""
    return await service.sign(visit, event_id, choices)


@get(f"{EVENT}/slips.pdf", guards=[organizers], **PLAIN_PDF)
async def print_slips(
    event_id: FromPath[str], choices: NamedDependency[Choices], visit: NamedDependency[Visit]
) -> Reply:
    """The umpires' slips. Whoever holds one can score its table."""
    return await service.slips(visit, event_id, choices)


@get(f"{EVENT}/cash-up.pdf", guards=[desk], **PLAIN_PDF)
async def print_cash_up(
    event_id: FromPath[str], choices: NamedDependency[Choices], visit: NamedDependency[Visit]
) -> Reply:
    """The money by collector and method, with the refunds due and the ledger."""
    return await service.cash_up(visit, event_id, choices)


@get("/payments/{payment_id:str}/receipt.pdf", guards=[desk], **PLAIN_PDF)
async def print_receipt(
    payment_id: FromPath[str], choices: NamedDependency[Choices], visit: NamedDependency[Visit]
) -> Reply:
    """One numbered receipt."""
    return await service.receipt(visit, payment_id, choices)


@get(paths(COMPETITION, spreadsheets(service.COMPETITION_EXPORTS)), guards=[desk], **SPREADSHEET)
async def export_competition(
    competition_id: FromPath[str], choices: NamedDependency[Choices], visit: NamedDependency[Visit]
) -> Reply:
    """The results or the standings, as a spreadsheet."""
    return await service.competition_export(visit, competition_id, choices)


@get(paths(EVENT, spreadsheets(service.EVENT_EXPORTS)), guards=[desk], media_type="application/octet-stream")
async def export_event(event_id: FromPath[str], visit: NamedDependency[Visit]) -> Reply:
    """Each entry's balance, or every payment, as a spreadsheet."""
    return await service.event_export(visit, event_id)
