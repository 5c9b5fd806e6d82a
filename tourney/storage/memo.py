"""Parts of an event that many pages show, worked out once for each version and shared between readers.

What is kept must be plain values that nobody changes, never rows. A writer works out its own.
"""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from cachetools import LRUCache, cached

from tourney.storage.columns import Row
from tourney.storage.transaction import Tx, event_topic
from tourney.text.languages import language

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
R = TypeVar("R", bound=Row)

LIFETIME = timedelta(seconds=20)
MOST_ROWS = 32


@dataclass
class _Kept(Generic[T]):
    lock: threading.Lock = field(default_factory=threading.Lock)
    made: tuple[T, int, datetime] | None = None


@dataclass
class Memo(Generic[R, T]):
    """About an event or one of its rows, until the event changes. `may_lag` lets an answer outlast a change.

    One that holds words is `translated`, and is kept for each language.
    """

    make: Callable[[Tx, R], T]
    may_lag: Callable[[T], bool] | None = None
    _: KW_ONLY
    translated: bool = False
    topic: Callable[[str], str] = event_topic

    def __post_init__(self) -> None:
        self._kept = cached(LRUCache(MOST_ROWS), lock=threading.Lock())(lambda *_key: _Kept[T]())

    def __call__(self, tx: Tx, row: R) -> T:
        if not tx.is_reading:
            return self.make(tx, row)
        [version] = tx.versions([self.topic(getattr(row, "event_id", row.id))]).values()
        kept = self._kept(tx.get_bind().engine.url, row.id, language().code if self.translated else None)
        with kept.lock:
            if kept.made:
                answer, made_for, made_at = kept.made
                is_current = made_for == version or (self.may_lag and self.may_lag(answer))
                if is_current and abs(tx.now - made_at) < LIFETIME:
                    return answer
            answer = self.make(tx, row)
            if not kept.made or kept.made[1] <= version:
                kept.made = (answer, version, tx.now)
            return answer


class Pieces(Generic[K, T]):
    """Many answers in words. Only those whose own topics have changed are made again."""

    def __init__(
        self, make: Callable[[Tx, list[K]], Mapping[K, T]], most: int, lifetime: timedelta = timedelta.max
    ) -> None:
        self._make, self._lifetime, self._lock = make, lifetime, threading.Lock()
        self._kept: LRUCache[Hashable, tuple[list[int], datetime, T]] = LRUCache(most)

    def __call__(self, tx: Tx, topics: Mapping[K, Sequence[str]]) -> Mapping[K, T]:
        if not tx.is_reading:
            return self._make(tx, list(topics))
        versions = tx.versions({topic for own in topics.values() for topic in own})
        stamps = {key: [versions[topic] for topic in own] for key, own in topics.items()}
        where = (str(tx.get_bind().engine.url), language().code)
        with self._lock:
            kept = {key: self._kept.get((where, key)) for key in topics}
        found = {
            key: one[2]
            for key, one in kept.items()
            if one and one[0] == stamps[key] and abs(tx.now - one[1]) < self._lifetime
        }
        missing = [key for key in topics if key not in found]
        made = self._make(tx, missing) if missing else {}
        with self._lock:
            self._kept.update({(where, key): (stamps[key], tx.now, piece) for key, piece in made.items()})
        return {**found, **made}
