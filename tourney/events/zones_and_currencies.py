"""The time zones and currencies that a form offers."""

from datetime import date
from functools import cache

from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies

from tourney.events.service import timezones
from tourney.text.languages import language


def place_choices(timezone: str, currency: str, today: date) -> dict[str, object]:
    """The present values are always among them, however unusual."""
    zones = {zone for zone in timezones() if "/" in zone and not zone.startswith("Etc/")} | {"UTC", timezone}
    return {
        "timezones": {zone: zone.replace("_", " ") for zone in sorted(zones)},
        "currencies": {
            code: f"{code} · {get_currency_name(code, locale=language().code)}"
            for code in sorted({*_tender(today), currency})
        },
    }


@cache
def _tender(today: date) -> frozenset[str]:
    territories = get_global("territory_currencies")
    return frozenset(code for territory in territories for code in get_territory_currencies(territory, today))
