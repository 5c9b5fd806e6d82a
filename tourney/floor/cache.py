"""Costly answers about an event, kept so that pages which follow every stroke need not repeat them."""

import threading
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from cachetools import LRUCache, cached

from tourney.events.tables import Event
from tourney.storage.transaction import Tx, event_topic
from tourney.text.languages import language

T = TypeVar("T")

LIFETIME = timedelta(seconds=20)
MOST_EVENTS = 32


@dataclass
class _Kept(Generic[T]):
    lock: threading.Lock = field(default_factory=threading.Lock)
    made: tuple[T, int, datetime] | None = None


@dataclass
class Memo(Generic[T]):
    """An answer is kept until the event changes or it grows old. `may_lag` lets one outlast a change.

    One that holds words is `translated`, and is kept for each language.
    """

    make: Callable[[Tx, Event], T]
    may_lag: Callable[[T], bool] | None = None
    _: KW_ONLY
    translated: bool = False

    def __post_init__(self) -> None:
        self._kept = cached(LRUCache(MOST_EVENTS), lock=threading.Lock())(lambda *_key: _Kept[T]())

    def __call__(self, tx: Tx, event: Event) -> T:
        [version] = tx.versions([event_topic(event.id)]).values()
        kept = self._kept(tx.get_bind().engine.url, event.id, language().code if self.translated else None)
        with kept.lock:
            if kept.made:
                answer, made_for, made_at = kept.made
                is_current = made_for == version or (self.may_lag and self.may_lag(answer))
                if is_current and abs(tx.now - made_at) < LIFETIME:
                    return answer
            answer = self.make(tx, event)
            kept.made = (answer, version, tx.now)
            return answer
