"""Addresses, found by the name of their route, so that each is written once."""

import re
from collections.abc import Callable
from functools import cache
from urllib.parse import quote, urlencode

from litestar import Litestar

API_ROOT = "/api"
API_V1 = f"{API_ROOT}/v1"

_PARAMETER = re.compile(r"\{\w+:(\w+)\}")
_application: Callable[[], Litestar]


def reverse_with(application: Callable[[], Litestar]) -> None:
    """The app hands itself over, since services may not import routes."""
    global _application
    _application = application


def url(route: str, /, *parameters: str, **query: object) -> str:
    """The path of the handler named `route`. A query's value is left out if None, and repeated if a list."""
    pattern, unquoted = _reversed(route, len(parameters))
    path = pattern.format(*map(quote, parameters, unquoted))
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given, doseq=True, safe='/:@,')}" if given else path


def url_pattern(route: str) -> str:
    """For a script, which puts an id that only it knows in place of the `{}`."""
    return _reversed(route, 1)[0]


def is_api(path: str) -> bool:
    return path.startswith(f"{API_ROOT}/")


@cache
def _reversed(route: str, count: int) -> tuple[str, list[str]]:
    """The path with `{}` for each parameter, and the characters that each may hold unquoted."""
    # `route_reverse` reads this same index, but quotes nothing and cannot take a parameter called `name`.
    handler = _application().get_handler_index_by_name(route)
    for path in handler["paths"] if handler else ():
        if len(kinds := _PARAMETER.findall(path)) == count:
            return _PARAMETER.sub("{}", path), ["/" if kind == "path" else "" for kind in kinds]
    raise LookupError(f"No route is called {route} and takes {count} parameters")
