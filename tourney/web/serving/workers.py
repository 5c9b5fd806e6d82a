"""Processes for long computations, which in a thread would hold up score entry."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

from engine.words import _
from tourney.text.languages import in_language, language
from tourney.text.refusals import Unavailable

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """One process for each kind of job, started on first use, so that a game never delays a printout."""

    def __init__(self) -> None:
        self._pools: dict[str, ProcessPoolExecutor] = {}

    async def run(self, kind: str, job: Callable[P, T], /, *args: P.args, **kw: P.kwargs) -> T:
        """Run a job that only computes. If its process dies, the job is tried once more in a new one."""
        for _attempt in range(2):
            pool = self._pools.get(kind) or self._start(kind)
            try:
                return await asyncio.wrap_future(
                    pool.submit(_speaking, language().code, partial(job, *args, **kw))
                )
            except BrokenProcessPool:
                if self._pools.get(kind) is pool:
                    del self._pools[kind]
        raise Unavailable(_("The process doing this job stopped twice. Nothing was changed; try again."))

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)
        self._pools.clear()

    def _start(self, kind: str) -> ProcessPoolExecutor:
        self._pools[kind] = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_the_server)
        return self._pools[kind]


def _speaking(code: str, job: Callable[[], T]) -> T:
    with in_language(code):
        return job()


def _follow_the_server() -> None:
    """Leave Ctrl+C to the server, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)  # A job builds many objects and keeps nearly all of them until it ends.

    def leave() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    threading.Thread(target=leave, daemon=True).start()
