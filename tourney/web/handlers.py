"""Handlers made from a function that builds a page. It takes a transaction, then the route's parameters."""

from collections.abc import Awaitable, Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any

from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.visit import CurrentVisit, Visit

Handler = Callable[..., Awaitable[Reply]]


def rendered(build: Callable[..., Page]) -> Handler:
    """The page is for this visitor alone, so `build` is also given the `visit`."""
    return _handler(build, lambda visit, given: visit.render(build, visit=visit, **given))


def cached(build: Callable[..., Page]) -> Handler:
    """The page is the same for everyone, so `build` is not told who asks."""
    return _handler(build, lambda visit, given: visit.render_cached(build, **given))


def _handler(
    build: Callable[..., Page], render: Callable[[Visit, dict[str, Any]], Awaitable[Reply]]
) -> Handler:
    @wraps(build)
    async def handler(visit: Visit, **given: Any) -> Reply:
        return await render(visit, given)

    # Litestar reads from these which parameters to pass.
    _tx, *wanted = (one for one in signature(build).parameters.values() if one.name != "visit")
    vars(handler)["__signature__"] = Signature([Parameter("visit", Parameter.POSITIONAL_OR_KEYWORD), *wanted])
    handler.__annotations__ = {**build.__annotations__, "visit": CurrentVisit, "return": Reply}
    return handler
