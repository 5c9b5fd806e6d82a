"""Keeping each running rehearsal going at its pace."""

import asyncio
import logging
from collections.abc import Sequence

from sqlalchemy import select

from engine.refusals import NotNow, Refusal
from engine.words import _
from tourney.rehearsal.runner import Runner
from tourney.rehearsal.service import REHEARSALS, set_pace
from tourney.rehearsal.tables import Pace, Rehearsal
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotFound, Unavailable
from tourney.web.actor import Actor
from tourney.web.site import Site

log = logging.getLogger(__name__)

SECONDS_A_STROKE: dict[Pace, float] = {"real": 6, "quick": 0.5, "flat_out": 0.005}
_RETRY_SECONDS = 5


async def rehearse(site: Site) -> None:
    while True:
        try:
            rehearsals, versions = await site.db.read(_running)
        except Unavailable:
            await asyncio.sleep(_RETRY_SECONDS)
            continue
        tasks = [asyncio.create_task(_run(site, rehearsal)) for rehearsal in rehearsals]
        try:
            if not await site.hub.wait(versions, 60):
                return
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


def _running(tx: Tx) -> tuple[Sequence[Rehearsal], dict[str, int]]:
    return tx.scalars(select(Rehearsal).where(Rehearsal.pace != "paused")).all(), tx.versions([REHEARSALS])


async def _run(site: Site, rehearsal: Rehearsal) -> None:
    runner = Runner(site, rehearsal.event_id, rehearsal.seed)
    while True:
        try:
            if not await runner.step():
                break
            await asyncio.sleep(SECONDS_A_STROKE[rehearsal.pace] if runner.is_busy else _RETRY_SECONDS / 10)
        except NotFound:
            return  # It was deleted.
        except (NotNow, Unavailable):
            await asyncio.sleep(_RETRY_SECONDS)
        except Exception as error:
            log.error("A rehearsal cannot go on: %s", error, exc_info=not isinstance(error, Refusal))
            break
    await site.db.write(set_pace, rehearsal.event_id, "paused", Actor(name=_("Bot")))
