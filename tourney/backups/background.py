"""Backing up by itself, while anything is changing."""

import asyncio
import logging

from sqlalchemy import func, select

from engine.refusals import Refusal
from tourney.backups import rolling
from tourney.columns import Version
from tourney.web.site import Chore, Site

log = logging.getLogger(__name__)


async def back_up(site: Site) -> None:
    saved = None
    while True:
        await asyncio.sleep(rolling.EVERY.total_seconds())
        try:
            changes = await site.db.read(lambda tx: tx.scalar(select(func.sum(Version.number))))
            if changes != saved:
                await site.workers.run("backup", rolling.roll, site.settings.database, site.db.clock())
                saved = changes
        except (Refusal, OSError) as failure:
            log.error("The automatic backup failed, and will be tried again. %s", failure)


CHORES: list[Chore] = [back_up]
