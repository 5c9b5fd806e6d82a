"""Having the printer's worker ready before anyone waits for it."""

import asyncio
from contextlib import suppress

from tourney.printing.layout.pdf import WORKER, warm_up
from tourney.text.refusals import Unavailable
from tourney.web.site import Site

_SECONDS_AFTER_THE_START = 5


async def warm_up_the_printer(site: Site) -> None:
    await asyncio.sleep(_SECONDS_AFTER_THE_START)
    with suppress(Unavailable):  # The first printout will say so.
        await site.workers.run(WORKER, warm_up)
