"""Umpires first. Python runs one thread at a time, so a page being built would slow a stroke throughout."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_WAIT = 0.25
"""For one job in all. It may hold a lock that the urgent work needs, and a draw takes seconds."""
_BETWEEN_STEPS = 0.002
"""A tap is a check, a write, a check and a read, each within about this long of the last."""


class RightOfWay:
    def __init__(self) -> None:
        self._urgent, self._since = 0, 0.0
        self._changed = threading.Condition()
        self._thread = threading.local()

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._changed:
            self._since = self._since if self._urgent else time.monotonic()
            self._urgent += 1
        try:
            yield
        finally:
            with self._changed:
                self._urgent -= 1
                if not self._urgent:
                    self._changed.notify_all()

    @property
    def is_worth_waiting_for(self) -> bool:
        return self._urgent > 0 and time.monotonic() - self._since < _LONGEST_WAIT

    def begin_a_patient_job(self) -> None:
        self._thread.patience = _LONGEST_WAIT

    def give(self, *_event: object) -> None:
        """On a thread with a patient job, wait for the urgent ones."""
        while self.is_worth_waiting_for and (patience := getattr(self._thread, "patience", 0)) > 0:
            began = time.monotonic()
            with self._changed:
                self._changed.wait_for(lambda: not self._urgent, patience)
            time.sleep(_BETWEEN_STEPS)
            self._thread.patience -= time.monotonic() - began
