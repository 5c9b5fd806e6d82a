"""Results and ratings kept in memory. Each part is read again only when its version has changed."""

import asyncio
import threading
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Coroutine, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, TypeVar
from weakref import WeakKeyDictionary
from zoneinfo import ZoneInfo

from cachetools import LRUCache, cached
from sqlalchemy import ColumnElement, select

from engine.ratings import Duel, Ladder, Period, Rating, Start
from tourney.entries.tables import Player
from tourney.events.tables import Event
from tourney.play.tables import Room
from tourney.profiles import results
from tourney.profiles.claims import claimants
from tourney.profiles.online import Online
from tourney.profiles.results import COUNTING_ROOMS, Played
from tourney.profiles.tables import ClubLadder
from tourney.rehearsal.tables import Rehearsal
from tourney.storage.database import Database
from tourney.storage.transaction import RESULTS, Tx, batches, event_topic

T = TypeVar("T")

MOST_EVENTS = 4096
MOST_LADDERS = 256
_QUEUES: WeakKeyDictionary[Database, asyncio.Lock] = WeakKeyDictionary()


@dataclass(frozen=True)
class EventResults:
    id: str
    version: int
    name: str
    zone: ZoneInfo
    order: tuple[date, datetime]
    """The day it began, then the time of its first result."""
    by_player: Mapping[str, Sequence[Played]]
    online: Sequence[Played]
    duels: tuple[Duel, ...]
    """Those played at real tables."""
    duels_by_share: tuple[Duel, ...]


class ResultCache:
    """Only readers may use it, since a writer sees results that may yet be rolled back."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._events: LRUCache[str, EventResults] = LRUCache(MOST_EVENTS)
        self._rooms: dict[str, Played] = {}
        self._rooms_version = -1
        self._online = Online()
        self._online_from: object = None
        self._ladders: LRUCache[str, Ladder] = LRUCache(MOST_LADDERS)

    def events(self, tx: Tx, condition: ColumnElement[bool]) -> list[EventResults]:
        """Oldest first. Rehearsals never count."""
        real = select(Event.id).where(condition, Event.id.not_in(select(Rehearsal.event_id)))
        ids = tx.scalars(real.order_by(Event.id)).all()
        versions, found = tx.versions(map(event_topic, ids)), []
        with self._lock:
            for id in ids:
                version, kept = versions[event_topic(id)], self._events.get(id)
                # Versions only rise, so a reader that began earlier takes the newer answer.
                if kept is None or kept.version < version:
                    kept = self._events[id] = _read_event(tx, id, version)
                found.append(kept)
        return sorted(found, key=lambda event: event.order)

    def club_ladder(self, tx: Tx, organization_id: str) -> tuple[Ladder, list[EventResults]]:
        """A period's number is its event's place in the list."""
        events = [one for one in self.events(tx, Event.organization_id == organization_id) if one.duels]
        by_share = tx.scalar(select(ClubLadder.score_share).filter_by(organization_id=organization_id))
        periods = tuple(
            Period(number, event.duels_by_share if by_share else event.duels)
            for number, event in enumerate(events)
        )
        starts = _starts(tx, organization_id, [event.order[0] for event in events])
        with self._lock:
            ladder = self._ladders.get(organization_id)
            if ladder is None or (ladder.periods, ladder.starts) != (periods, starts):
                ladder = self._ladders[organization_id] = Ladder(periods, ladder, starts)
        return ladder, events

    def online(self, tx: Tx) -> Online:
        [version] = tx.versions([RESULTS]).values()
        hosts = self.events(tx, Event.id.in_(results.events_with_rooms()))
        matches = {played.id: played for event in hosts for played in event.online}
        everyone = claimants(tx) if matches else {}
        people = (person for played in matches.values() for side in played.sides for person in side)
        claimed = {person.player: everyone.get(person.player) for person in people if person.player}
        with self._lock:
            if self._rooms_version < version:
                self._read_rooms(tx)
                self._rooms_version = version
            if self._online_from != (sources := (self._rooms_version, matches, claimed)):
                self._online = self._online.given(self._rooms | matches, claimed)
                self._online_from = sources
            return self._online

    def _read_rooms(self, tx: Tx) -> None:
        """A finished room never changes, but restoring a backup can take it away."""
        ids = tx.connection().scalars(select(Room.id).where(*COUNTING_ROOMS, Room.match_id.is_(None))).all()
        rooms = {id: self._rooms[id] for id in ids if id in self._rooms}
        for batch in batches([id for id in ids if id not in rooms]):
            rooms.update((played.id, played) for played in results.in_rooms(tx, batch))
        self._rooms = rooms


@cached(WeakKeyDictionary(), key=Tx.get_bind, lock=threading.Lock())
def result_cache(tx: Tx) -> ResultCache:
    return ResultCache()


async def in_turn(db: Database, read: Coroutine[Any, Any, T]) -> T:
    """Queue for the cache on the event loop. Waiting in threads would leave score entry no reader."""
    async with _QUEUES.setdefault(db, asyncio.Lock()):
        return await read


def _starts(tx: Tx, organization_id: str, days: Sequence[date]) -> dict[str, Start]:
    """The ratings that players brought with them. `days` has the date of each period."""
    brought = select(Player.id, Player.rating, Player.rating_deviation, Player.rated_on).where(
        Player.organization_id == organization_id, Player.rehearsal_id.is_(None), Player.rating.is_not(None)
    )
    unknown = Rating().deviation
    return {
        id: Start(Rating(rating, min(deviation or unknown, unknown)), bisect_right(days, day or date.min))
        for id, rating, deviation, day in tx.execute(brought)
        if rating is not None
    }


def _read_event(tx: Tx, event_id: str, version: int) -> EventResults:
    event, played = tx.find(Event, event_id), results.in_event(tx, event_id)
    by_player: dict[str, list[Played]] = defaultdict(list)
    for one in played:
        for player in {person.player for side in one.sides for person in side if person.player}:
            by_player[player].append(one)
    zone, first = ZoneInfo(event.timezone), played[0].at if played else event.created_at
    return EventResults(
        id=event_id,
        version=version,
        name=event.name,
        zone=zone,
        order=(event.starts_on or first.astimezone(zone).date(), first),
        by_player=dict(by_player),
        online=[one for one in played if one.pays],
        duels=tuple(filter(None, (one.duel() for one in played if not one.pays))),
        duels_by_share=tuple(filter(None, (one.duel(by_share=True) for one in played if not one.pays))),
    )
