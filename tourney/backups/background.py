"""Backing up by itself, while anything is changing."""

import asyncio
import logging

from sqlalchemy import func, select

from engine.refusals import Refusal
from tourney.backups import folder
from tourney.storage.columns import Mark, Version
from tourney.web.site import Site

log = logging.getLogger(__name__)


_CHANGES = select(*(select(func.sum(number)).scalar_subquery() for number in (Version.number, Mark.number)))


async def back_up(site: Site) -> None:
    saved = None
    while True:
        await asyncio.sleep(folder.EVERY.total_seconds())
        try:
            changes = await site.db.read(lambda tx: tx.execute(_CHANGES).one())
            if changes != saved:
                await site.workers.run("backup", folder.roll, site.settings.database, site.db.clock())
                saved = changes
        except (Refusal, OSError) as failure:
            log.error("The automatic backup failed, and will be tried again. %s", failure)
