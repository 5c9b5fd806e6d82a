"""The Jinja environment that pages and paper share."""

from datetime import date, datetime
from functools import cache
from zoneinfo import ZoneInfo

from babel.dates import format_date, get_timezone_name
from jinja2 import DictLoader, Environment, StrictUndefined

from engine.words import _, listed, spoken
from tourney.settings import shipped
from tourney.text.languages import language, languages
from tourney.text.money import format_money, major
from tourney.web.assets import static
from tourney.web.codes import qr
from tourney.web.live.parts import reused, reused_for_each
from tourney.web.urls import url


def time_at(moment: datetime, zone: str) -> str:
    return f"{moment.astimezone(ZoneInfo(zone)):%H:%M}"


def day(value: date, zone: str = "UTC") -> str:
    local = value.astimezone(ZoneInfo(zone)).date() if isinstance(value, datetime) else value
    return format_date(local, "d MMM y", locale=language().code)


def day_and_time(moment: datetime, zone: str) -> str:
    return _("%(day)s, %(time)s", day=day(moment, zone), time=time_at(moment, zone))


def when(moment: datetime, now: datetime, zone: str) -> str:
    """The venue's time, with the day if that is not today."""
    day, today = (at.astimezone(ZoneInfo(zone)).date() for at in (moment, now))
    if day == today:
        return time_at(moment, zone)
    return _(
        "%(time)s on %(day)s",
        time=time_at(moment, zone),
        day=format_date(day, "EEE d MMM", locale=language().code),
    )


def zone_name(zone: str) -> str:
    return f"{get_timezone_name(ZoneInfo(zone), locale=language().code)} · {zone}" if "/" in zone else zone


def epoch_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


@cache
def environment() -> Environment:
    """It reads every template at once, so that installing another version does not break a running server."""
    folder = shipped("templates")
    files = (path for path in folder.rglob("*") if path.suffix in (".html", ".svg", ".css"))
    jinja = Environment(
        loader=DictLoader({path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}),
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
    jinja.globals.update(
        url=url,
        static=static,
        qr=qr,
        reused=reused,
        reused_for_each=reused_for_each,
        language=language,
        languages=languages,
    )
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
