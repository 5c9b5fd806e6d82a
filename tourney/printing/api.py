"""Paper and exports over the API."""

from litestar import delete, get, put
from litestar.params import FromPath, JSONBody

from tourney.access.guards import desk, organizers
from tourney.printing import letterheads, logos, press
from tourney.printing.catalog import DOCUMENTS
from tourney.printing.delivery import API_PATHS, route, save_logo, send_logo
from tourney.printing.documents.slams import SlamView, slams_of
from tourney.printing.letterheads import LetterheadView, NewLogo, NewSignatories
from tourney.printing.options import Day
from tourney.printing.press import PressResultsView
from tourney.storage.transaction import Tx
from tourney.web.responses import Reply
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit, reading


@get("/events/{event_id:str}/letterhead", guards=[desk])
@reading
def read_letterhead(tx: Tx, event_id: FromPath[str]) -> LetterheadView:
    """Whether the event's paper has a logo, and who signs it."""
    return LetterheadView.of(letterheads.letterhead_of(tx, event_id))


@get("/events/{event_id:str}/logo", guards=[desk], media_type="image/png")
async def read_logo(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    """The logo as it is printed."""
    return await send_logo(visit, event_id)


@put("/events/{event_id:str}/logo", guards=[organizers], request_max_body_size=logos.MOST_BODY_BYTES)
async def set_logo(event_id: FromPath[str], data: JSONBody[NewLogo], visit: CurrentVisit) -> LetterheadView:
    """Put a logo on every printout: a PNG or JPEG of up to 5 MB, and up to 5,000 pixels each way."""
    return LetterheadView.of(await save_logo(visit, event_id, data.file))


@delete("/events/{event_id:str}/logo", guards=[organizers])
async def remove_logo(event_id: FromPath[str], visit: CurrentVisit) -> None:
    """Print without a logo."""
    await visit.db.write(letterheads.set_logo, event_id, None, visit.actor)


@put("/events/{event_id:str}/signatories", guards=[organizers])
async def set_signatories(
    event_id: FromPath[str], data: JSONBody[NewSignatories], visit: CurrentVisit
) -> LetterheadView:
    """Say who signs the certificates and the final standings."""
    return LetterheadView.of(await visit.db.write(letterheads.set_signatories, event_id, data, visit.actor))


@get("/events/{event_id:str}/slams", guards=[desk])
@reading
def list_slams(tx: Tx, event_id: FromPath[str], limit: Limit = None) -> Items[SlamView]:
    """The event's slams, by competition and in playing order."""
    return Items.of(slams_of(tx, event_id), limit)


@get("/events/{event_id:str}/press-results", guards=[desk])
@reading
def read_press_results(tx: Tx, event_id: FromPath[str], day: Day = None) -> PressResultsView:
    """A day's confirmed results as plain text with clubs, by competition and round."""
    return press.press_results(tx, event_id, day)


ROUTES = [route(document, API_PATHS[document.about], f"api:{document.file}") for document in DOCUMENTS]
