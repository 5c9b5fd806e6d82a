"""The Jinja environment that pages and paper share."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from zoneinfo import ZoneInfo

import msgspec
from babel.dates import format_date, get_timezone_name
from cachetools import LRUCache
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from engine.words import _, listed, spoken
from tourney.settings import shipped
from tourney.text.languages import language, languages
from tourney.text.money import format_money, major
from tourney.web.assets import static
from tourney.web.codes import qr
from tourney.web.urls import url


def time_at(moment: datetime, zone: str) -> str:
    return f"{moment.astimezone(ZoneInfo(zone)):%H:%M}"


def day(value: date, zone: str = "UTC") -> str:
    local = value.astimezone(ZoneInfo(zone)).date() if isinstance(value, datetime) else value
    return format_date(local, "d MMM y", locale=language().code)


def day_and_time(moment: datetime, zone: str) -> str:
    return _("%(day)s, %(time)s", day=day(moment, zone), time=time_at(moment, zone))


def zone_name(zone: str) -> str:
    return f"{get_timezone_name(ZoneInfo(zone), locale=language().code)} · {zone}"


_PARTS: LRUCache[tuple[str, bytes], str] = LRUCache(4_000_000, len)
_PARTS_LOCK = threading.Lock()


def epoch_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def reused(*shown: object, caller: Callable[[], str]) -> str:
    """In a template, `call` it around a part that depends on nothing but these values and the language."""
    key = (language().code, msgspec.msgpack.encode(shown))
    with _PARTS_LOCK:
        part = _PARTS.get(key)
    if part is None:
        part = caller()
        with _PARTS_LOCK, suppress(ValueError):  # One that is too large is not kept.
            _PARTS[key] = part
    return part


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(shipped("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
    )
    jinja.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: spoken().gettext(message),
        lambda singular, plural, count: spoken().ngettext(singular, plural, count),
        newstyle=True,
    )
    jinja.globals.update(url=url, static=static, qr=qr, reused=reused, language=language, languages=languages)
    jinja.filters.update(
        money=format_money,
        major=major,
        time=time_at,
        day=day,
        day_and_time=day_and_time,
        zone_name=zone_name,
        epoch_ms=epoch_ms,
        listed=listed,
    )
    return jinja
