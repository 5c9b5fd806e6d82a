"""The results site, as one file."""

import asyncio
from functools import partial

from litestar import get
from litestar.params import FromPath

from tourney.access.guards import anyone
from tourney.results_site.building import ResultsSite
from tourney.storage.transaction import event_topic
from tourney.text.languages import language
from tourney.web.again import fetch_as_a_stranger
from tourney.web.live.cache import Rendered, key_of
from tourney.web.responses import Reply, download
from tourney.web.visit import CurrentVisit


@get("/events/{event_id:str}/site.zip", guards=[anyone], media_type="application/zip")
async def results_site(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    """The public pages and PDFs as plain files, from `index.html`. They need no server."""

    async def make() -> Rendered:
        topics = [event_topic(event_id)]
        site, versions = await visit.db.read(lambda tx: (ResultsSite(tx, event_id), tx.versions(topics)))
        body = await site.zipped(partial(fetch_as_a_stranger, visit.request.scope))
        return await asyncio.to_thread(Rendered.of, body, versions, visit.db.clock())

    made = await visit.site.cache.fetch(key_of(language().code, "site", event_id), visit.db.clock(), make)
    return download(made.body, "application/zip", "site.zip")
