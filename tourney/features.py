"""Finding what each feature's folder contributes, so that a new feature needs no wiring."""

import pkgutil
from importlib import import_module
from pathlib import Path
from types import ModuleType

from litestar.handlers import HTTPRouteHandler

_PACKAGE = Path(__file__).parent


def modules(suffix: str) -> list[ModuleType]:
    """Every feature's module called `suffix`, or ending in `_suffix`."""
    return [
        import_module(f"tourney.{feature.name}.{module.name}")
        for feature in pkgutil.iter_modules([str(_PACKAGE)])
        if feature.ispkg
        for module in pkgutil.iter_modules([str(_PACKAGE / feature.name)])
        if module.name.rpartition("_")[2] == suffix
    ]


def handlers(suffix: str) -> list[HTTPRouteHandler]:
    return [handler for module in modules(suffix) for handler in _handlers_of(module)]


def _handlers_of(module: ModuleType) -> list[HTTPRouteHandler]:
    """Those that it defines, and those that it makes and lists as `ROUTES`."""
    defined = [
        value
        for value in vars(module).values()
        if isinstance(value, HTTPRouteHandler) and value.fn.__module__ == module.__name__
    ]
    return [*defined, *getattr(module, "ROUTES", ())]


def load_tables() -> None:
    modules("tables")
