"""The pad's page, and what its scripts ask for. They write through the match's log, like any other program.

The page holds no match, so that a cached copy can open with the network gone.
"""

from typing import Annotated

from litestar import get
from litestar.params import FromPath

from engine.words import _
from tourney.access.guards import anyone
from tourney.access.links import open_link
from tourney.competition.log.guards import umpires_this_match
from tourney.competition.log.schemas import DEVICE
from tourney.competition.matches.tables import Match
from tourney.competition.matches.titles import title_of
from tourney.events.tables import Event, Table
from tourney.pad.guards import scores_this_match, umpires_this_table
from tourney.pad.schemas import PadScreen
from tourney.pad.views import match_pad, table_pad
from tourney.pad.words import pad_words
from tourney.storage.transaction import Tx
from tourney.web.handlers import rendered
from tourney.web.page import Frame, Page
from tourney.web.responses import Reply
from tourney.web.urls import url, url_pattern
from tourney.web.visit import CurrentVisit

KEPT_SECONDS = 24 * 60 * 60


def pad_page(
    event: Event,
    heading: str,
    source: str,
    *,
    key: str | None = None,
    log: str = "record_log_entry",
    back: tuple[str, str] | None = None,
) -> Page:
    """`key` is the private link that it signs in with, and `back` the address and label of the way out."""
    setup = {"source": source, "key": key, "back": back, "zone": event.timezone, "words": pad_words()}
    urls = {"log": url_pattern(log), "takeover": url_pattern("take_over_match")}
    return Page("pad/pad.html", Frame(title=event.name), heading=heading, setup={**setup, "urls": urls})


@get("/umpire/{key:str}", guards=[anyone])
async def slip_pad_page(key: FromPath[str], visit: CurrentVisit) -> Reply:
    def page(tx: Tx) -> Page:
        table = open_link(tx, Table, key)
        return pad_page(
            table.event, _("Table %(number)s", number=table.number), url("read_table_pad", table.id), key=key
        )

    reply = await visit.render(page)
    reply.headers.update({"cache-control": f"private, max-age={KEPT_SECONDS}", "vary": "accept-language"})
    return reply


@get("/manage/matches/{match_id:str}/pad", guards=[umpires_this_match])
@rendered
def staff_pad_page(tx: Tx, match_id: FromPath[str], visit: CurrentVisit) -> Page:
    match = tx.find(Match, match_id)
    back = url("event_home_page", match.event_id), _("Back to the event")
    return pad_page(match.competition.event, title_of(match), url("read_match_pad", match.id), back=back)


@get("/api/pad/tables/{table_id:str}", guards=[umpires_this_table])
async def read_table_pad(
    table_id: FromPath[str], visit: CurrentVisit, device: Annotated[str | None, DEVICE] = None
) -> PadScreen:
    return await visit.db.read(table_pad, table_id, device)


@get("/api/pad/matches/{match_id:str}", guards=[scores_this_match])
async def read_match_pad(
    match_id: FromPath[str], visit: CurrentVisit, device: Annotated[str | None, DEVICE] = None
) -> PadScreen:
    return await visit.db.read(match_pad, match_id, device, visit.actor)


ROUTES = [slip_pad_page, staff_pad_page, read_table_pad, read_match_pad]
