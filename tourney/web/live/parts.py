"""Parts of pages that are rendered once and then reused, for pages that change a little at a time."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import msgspec
from cachetools import LRUCache
from jinja2.runtime import Macro

from tourney.text.languages import language

_MOST_CHARACTERS = 8_000_000
_parts: LRUCache[tuple[object, bytes], str] = LRUCache(_MOST_CHARACTERS, len)
_lock = threading.Lock()


def reused(*shown: object, caller: Callable[[], str]) -> str:
    """In a template, `call` it around a part that depends on nothing but these values and the language."""
    return _each(language().code, [shown], lambda _shown: caller())[0]


def reused_for_each(macro: Macro, items: Iterable[object], *shown: object) -> list[str]:
    """`macro(item, *shown)` for each item. The macro may use nothing else but the language."""
    return _each(
        (language().code, macro, msgspec.msgpack.encode(shown)), [*items], lambda one: macro(one, *shown)
    )


def _each(kind: object, items: Sequence[object], render: Callable[[object], str]) -> list[str]:
    keys = [(kind, msgspec.msgpack.encode(item)) for item in items]
    with _lock:
        found = [*map(_parts.get, keys)]
    made = {key: render(item) for key, item, part in zip(keys, items, found, strict=True) if part is None}
    with _lock, suppress(ValueError):  # One that is too large is not kept.
        _parts.update(made)
    return [made[key] if part is None else part for key, part in zip(keys, found, strict=True)]
