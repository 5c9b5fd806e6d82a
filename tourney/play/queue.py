"""The bounded queue in front of the play worker."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from engine.words import _
from tourney.text.refusals import Unavailable
from tourney.web.serving.workers import Workers

P = ParamSpec("P")
T = TypeVar("T")

# How long the queue may be for each kind of job to join it. What matters least is turned away first.
GUIDE = 8
CASUAL = 64
COMPETITION = 256

_waiting: WeakKeyDictionary[Workers, int] = WeakKeyDictionary()


async def compute(workers: Workers, most: int, job: Callable[P, T], /, *args: P.args, **kw: P.kwargs) -> T:
    if _waiting.get(workers, 0) >= most:
        raise Unavailable(_("The table is busy, so nothing was played. Try again in a moment."))
    _waiting[workers] = _waiting.get(workers, 0) + 1
    try:
        return await workers.run("play", job, *args, **kw)
    finally:
        _waiting[workers] -= 1
