"""The automatic caller. It wakes when an event changes or a wait runs out, and never for a stroke."""

import asyncio
import logging
from datetime import UTC, datetime

from sqlalchemy import select

from engine.floor import Floor, queue
from engine.words import _
from tourney.events.copies import COPIES
from tourney.events.service import lock_whole_event
from tourney.events.tables import Event
from tourney.floor.calls import put_all
from tourney.floor.reader import FloorReader
from tourney.floor.round_clock import round_clock
from tourney.floor.settings import AUTOMATIC
from tourney.floor.tables import FloorSettings
from tourney.storage.transaction import EVENTS, Tx, event_topic
from tourney.web.actor import Actor
from tourney.web.site import Site

log = logging.getLogger(__name__)

_TICK_SECONDS = 1
_RETRY_SECONDS = 3
_NEVER = datetime.max.replace(tzinfo=UTC)


async def call_automatically(site: Site) -> None:
    """Any number of servers may run this: each call is checked again under the event's lock."""
    looked: dict[str, tuple[int, datetime]] = {}

    def is_due() -> bool:
        return any(wakes <= site.db.clock() for _version, wakes in looked.values())

    while True:
        try:
            events, versions = await site.db.read(_automatic_events)
            looked = {id: looked[id] for id in events if id in looked}
            for id in events:
                version, wakes = looked.get(id, (-1, _NEVER))
                if version != versions[event_topic(id)] or wakes <= site.db.clock():
                    looked[id] = (versions[event_topic(id)], await _attend(site, id))
        except Exception:
            log.exception("The automatic caller failed, and will try again.")
            await asyncio.sleep(_RETRY_SECONDS)
            continue
        if not await site.hub.wait(versions, _TICK_SECONDS, is_due):
            return


async def _attend(site: Site, event_id: str) -> datetime:
    """Make the calls that are due, and say when to look again. Most changes call for no write."""
    floor = await site.db.read(lambda tx: _callable(tx, tx.find(Event, event_id)))
    if floor is None:
        return _NEVER
    turn = await asyncio.to_thread(queue, floor)
    if turn.calls:
        await site.db.write(_call, event_id)
    return min((wait.until for wait in turn.waits.values() if wait.until), default=_NEVER)


def _automatic_events(tx: Tx) -> tuple[list[str], dict[str, int]]:
    versions = tx.versions([AUTOMATIC, EVENTS])
    query = select(FloorSettings.event_id).where(
        FloorSettings.automatic, FloorSettings.event_id.not_in(COPIES)
    )
    events = list(tx.scalars(query.order_by(FloorSettings.event_id)))
    return events, versions | tx.versions(map(event_topic, events))


def _callable(tx: Tx, event: Event) -> Floor | None:
    reader = FloorReader(tx, event)
    if not reader.settings.automatic:
        return None
    floor, clock = reader.ready(), round_clock(reader.settings)
    # A match called now would get only what is left on the shared clock.
    return None if clock and clock.started and floor.playing else floor


def _call(tx: Tx, event_id: str) -> None:
    if floor := _callable(tx, lock_whole_event(tx, event_id)):
        put_all(tx, floor, Actor(name=_("Automatic calling")))
