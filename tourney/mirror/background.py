"""Pushing each mirrored event as it changes. Scoring never waits for it."""

import asyncio
import logging
import time
from contextlib import suppress

import msgspec
from sqlalchemy import select

from engine.refusals import Refusal
from engine.words import _
from tourney.mirror import calling, sending
from tourney.mirror.pushes import Answer
from tourney.mirror.sending import MIRRORS
from tourney.mirror.tables import Mirror
from tourney.storage.columns import Changed
from tourney.storage.transaction import EVENTS, Tx
from tourney.storage.watching import is_watching
from tourney.text.refusals import NotFound, NotSignedIn, Unavailable
from tourney.web.site import Site

log = logging.getLogger(__name__)

BETWEEN_PUSHES = 0.7
_RETRY_SECONDS = 1.5
_GREETING_SECONDS = 15


async def push_mirrors(site: Site) -> None:
    running: dict[str, asyncio.Task[None]] = {}
    try:
        while True:
            try:
                ids, versions = await site.db.read(_sending)
            except Unavailable:
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            running = {id: task for id, task in running.items() if not task.done()}
            running |= {id: asyncio.create_task(_keep_up(site, id)) for id in ids if id not in running}
            if not await site.hub.wait(versions, _RETRY_SECONDS, lambda: bool(running)):  # noqa: B023
                return
    finally:
        for task in running.values():
            task.cancel()
        await asyncio.gather(*running.values(), return_exceptions=True)


def _sending(tx: Tx) -> tuple[list[str], dict[str, int]]:
    return list(tx.scalars(select(Mirror.id).filter_by(state="sending"))), tx.versions([MIRRORS, EVENTS])


def _look(tx: Tx, mirror_id: str) -> tuple[bool, bool, bool]:
    """Whether it is sending, whether its changes are being noted, and whether any wait."""
    mirror = tx.find(Mirror, mirror_id)
    has_news = mirror.sends_all or tx.scalar(select(Changed.id).filter_by(watcher=mirror.event_id).limit(1))
    return mirror.state == "sending", is_watching(tx.connection()), bool(has_news)


async def _keep_up(site: Site, mirror_id: str) -> None:
    db, tried, heard = site.db, "", None
    async with await asyncio.to_thread(calling.new_client) as client:
        while True:
            pause = BETWEEN_PUSHES
            try:
                is_sending, is_watched, has_news = await db.read(_look, mirror_id)
                if not is_sending:
                    return
                if not is_watched:
                    await db.write(sending.keep_watch)
                if has_news or heard is None or time.monotonic() - heard > _GREETING_SECONDS:
                    # After a failure it first only greets, so that hours offline cost nothing to retry.
                    parcel = await db.read(sending.parcel_for, mirror_id, only_greeting=heard is None)
                    tried = parcel.next_mark if parcel.has_rows else tried
                    body = await calling.call(client, parcel.address, parcel.key, "take_push", parcel.body)
                    answer = msgspec.json.decode(body, type=Answer)
                    await db.write(
                        sending.take_answer, parcel, answer, was_sent_by_us=tried == parcel.next_mark
                    )
                    pause, heard = BETWEEN_PUSHES if parcel.has_rows else 0, time.monotonic()
            except NotFound:
                return
            except Exception as failure:
                pause, heard = _RETRY_SECONDS, None
                if not isinstance(failure, Refusal):
                    log.exception("A mirror's push failed, and will be tried again.")
                trouble = (
                    failure.message
                    if isinstance(failure, Refusal)
                    else _("That address does not answer as a Tourney server does.")
                )
                with suppress(Refusal):
                    await db.write(
                        sending.set_trouble,
                        mirror_id,
                        trouble,
                        "revoked" if isinstance(failure, NotSignedIn) else "sending",
                    )
            await asyncio.sleep(pause)
