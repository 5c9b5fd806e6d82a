"""Playing the bots, keeping the clocks, and clearing idle rooms away. Any number of servers may do it."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime

from sqlalchemy import func, select

from tourney.play import queue, rooms, turns, worker
from tourney.play.referee import DUE
from tourney.play.tables import Room
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotFound, Unavailable
from tourney.web.site import Site

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.5
_RETRY_SECONDS = 3
_SWEEP_SECONDS = 60
_AT_ONCE = 100


async def run_rooms(site: Site) -> None:
    """Each room is attended apart, so that a slow bot holds up nobody's clock."""
    attending: dict[str, asyncio.Task[None]] = {}
    wakes: datetime | None = None

    def is_due() -> bool:
        return wakes is not None and wakes <= site.db.clock()

    try:
        while True:
            try:
                due, wakes, versions = await site.db.read(_due, site.settings.play)
            except Unavailable:
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            attending = {id: task for id, task in attending.items() if not task.done()}
            attending |= {id: asyncio.create_task(_attend(site, id)) for id in due if id not in attending}
            if not await site.hub.wait(versions, _TICK_SECONDS, is_due):
                return
    finally:
        for task in attending.values():
            task.cancel()
        await asyncio.gather(*attending.values(), return_exceptions=True)


def _due(tx: Tx, casual: bool) -> tuple[list[str], datetime | None, dict[str, int]]:
    versions, ours = tx.versions([DUE]), () if casual else (Room.match_id.is_not(None),)
    due = select(Room.id).where(Room.due_at <= tx.now, *ours).order_by(Room.due_at).limit(_AT_ONCE)
    wakes = tx.scalar(select(func.min(Room.due_at)).where(*ours))
    return list(tx.scalars(due)), wakes, versions


async def _attend(site: Site, room_id: str) -> None:
    try:
        while turn := await site.db.read(turns.bot_to_play, room_id):
            played = await queue.compute(site.workers, queue.CASUAL // 2, worker.play_bot, turn)
            await site.db.write(turns.take_bot_shot, room_id, turn.seq, played)
        if await site.db.read(_is_due, room_id):
            await site.db.write(turns.keep_time, room_id)
    except (NotFound, Unavailable):
        return  # If it is still there, it is still due.
    except Exception:
        log.exception("A room could not be attended to, and will be tried again.")
        await asyncio.sleep(_SWEEP_SECONDS)


def _is_due(tx: Tx, room_id: str) -> bool:
    due_at = tx.scalar(select(Room.due_at).where(Room.id == room_id))
    return due_at is not None and due_at <= tx.now


async def clear_rooms(site: Site) -> None:
    while True:
        with suppress(Unavailable):
            while await site.db.read(rooms.expired):
                await site.db.write(rooms.expire)
        await asyncio.sleep(_SWEEP_SECONDS)
