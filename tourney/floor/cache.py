"""Costly answers about an event, kept so that pages which follow every stroke need not repeat them."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from tourney.events.tables import Event
from tourney.storage.topics import event_topic
from tourney.storage.transaction import Tx
from tourney.text.languages import language

T = TypeVar("T")

LIFETIME = timedelta(seconds=20)
MOST_EVENTS = 32


@dataclass
class _Kept(Generic[T]):
    lock: threading.Lock = field(default_factory=threading.Lock)
    made: tuple[T, int, datetime] | None = None


class Memo(Generic[T]):
    """An answer is kept until the event changes or it grows old. `may_lag` lets one outlast a change.

    One that holds words is `translated`, and is kept for each language.
    """

    def __init__(
        self,
        make: Callable[[Tx, Event], T],
        may_lag: Callable[[T], bool] | None = None,
        *,
        translated: bool = False,
    ) -> None:
        self._translated = translated
        self._make = make
        self._may_lag = may_lag
        self._kept: OrderedDict[tuple[object, str, str | None], _Kept[T]] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, tx: Tx, event: Event) -> T:
        [version] = tx.versions([event_topic(event.id)]).values()
        key = (tx.get_bind().engine.url, event.id, language().code if self._translated else None)
        with self._lock:
            kept = self._kept.setdefault(key, _Kept())
            self._kept.move_to_end(key)
            if len(self._kept) > MOST_EVENTS:
                self._kept.popitem(last=False)
        with kept.lock:
            if kept.made:
                answer, made_for, made_at = kept.made
                is_current = made_for == version or (self._may_lag and self._may_lag(answer))
                if is_current and abs(tx.now - made_at) < LIFETIME:
                    return answer
            answer = self._make(tx, event)
            kept.made = (answer, version, tx.now)
            return answer
