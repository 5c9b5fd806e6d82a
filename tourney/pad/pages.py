"""The pad's page. It holds no match, so that a cached copy can open with the network gone."""

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromPath

from engine.words import _
from tourney.access.links import open_link
from tourney.events.tables import Event, Table
from tourney.matches.tables import Match
from tourney.matches.titles import title_of
from tourney.pad.words import pad_words
from tourney.scoring.guards import umpires_this_match
from tourney.transaction import Tx
from tourney.web.guards import anyone
from tourney.web.page import Frame, Page
from tourney.web.responses import Reply
from tourney.web.visit import Visit

KEPT_SECONDS = 24 * 60 * 60


def _setup(event: Event, source: str, key: str | None = None) -> dict[str, object]:
    return {"source": source, "key": key, "zone": event.timezone, "words": pad_words()}


@get("/umpire/{key:str}", guards=[anyone])
async def slip_pad(key: FromPath[str], visit: NamedDependency[Visit]) -> Reply:
    def page(tx: Tx) -> Page:
        table = open_link(tx, Table, key)
        title = _("Table %(number)s", number=table.number)
        setup = _setup(table.event, f"/api/v1/tables/{table.id}/pad", key)
        return Page("pad/pad.html", Frame(title=table.event.name), heading=title, setup=setup, back=None)

    reply = await visit.show(page)
    reply.headers.update({"cache-control": f"private, max-age={KEPT_SECONDS}", "vary": "accept-language"})
    return reply


@get("/manage/matches/{match_id:str}/pad", guards=[umpires_this_match])
async def staff_pad(match_id: FromPath[str], visit: NamedDependency[Visit]) -> Reply:
    def page(tx: Tx) -> Page:
        match = tx.find(Match, match_id)
        setup = _setup(match.competition.event, f"/api/v1/matches/{match.id}/pad")
        frame, back = Frame(title=match.competition.name), f"/manage/events/{match.event_id}"
        return Page("pad/pad.html", frame, heading=title_of(match), setup=setup, back=back)

    return await visit.show(page)
