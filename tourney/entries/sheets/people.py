"""A birth date, a sex, a nation and a consent, as people write them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from babel import Locale
from babel.core import get_global

from tourney.entries.sheets.cells import ascii_digits, fold, is_yes

_SEXES = {
    "F": "f female woman women girl w weiblich femme femmina donna महिला أنثى",
    "M": "m male man men boy mannlich homme maschio uomo पुरुष ذكر",
}
_SPORTING_CODES = {
    "GER": "DEU",
    "SUI": "CHE",
    "SRI": "LKA",
    "BAN": "BGD",
    "NED": "NLD",
    "MAS": "MYS",
    "UAE": "ARE",
    "UK": "GBR",
}
_AGREES = re.compile("(yes )?(i )?(agreed?|consent|accept(ed)?)|1|oui|s[iì]|نعم")
_SPREADSHEET_DAY_0 = date(1899, 12, 30)
_RETIRED = {"FXX", "DDR", "BUR", "ZAR", "TMP", "YMD", "YUG", "SCG", "SUN", "ANT", "NTZ"}
_MONTHS = {name.lower(): number for number, name in Locale("en").months["format"]["abbreviated"].items()}


def read_sex(text: str) -> str | None:
    return next((sex for sex, words in _SEXES.items() if fold(text) in fold(words).split()), None)


def read_consent(text: str) -> str | None:
    """Whatever is written and is not a plain yes withholds it."""
    if is_yes(text) or _AGREES.fullmatch(fold(text)):
        return "yes"
    return "no" if text.strip() else None


@cache
def _two_letters() -> dict[str, str]:
    aliases = get_global("territory_aliases").items()
    return {
        three: two[0] for three, two in aliases if re.fullmatch("[A-Z]{3}", three) and three not in _RETIRED
    }


@cache
def _nations() -> dict[str, str]:
    known = {fold(code): nation for code, nation in _SPORTING_CODES.items()}
    for three, two in _two_letters().items():
        names = (Locale(code).territories.get(two, two) for code in ("en", "it", "fr", "de", "hi", "ar"))
        known |= {fold(written): three for written in (two, three, *names)}
    return known


def read_nation(text: str) -> str | None:
    """Its three letters."""
    return _nations().get(fold(text))


def nation_name(nation: str, language: str) -> str:
    return str(Locale.parse(language).territories.get(_two_letters().get(nation, ""), nation))


def read_birthdays(texts: Sequence[str]) -> list[str | None]:
    """As 2001-09-30. A column is read day first, unless more of it makes sense month first."""
    readings = [[_day(text, day_first=order) for text in texts] for order in (True, False)]
    return max(readings, key=lambda days: sum(map(bool, days)))


def could_be_month_first(texts: Sequence[str]) -> bool:
    one, other = ([_day(text, day_first=order) for text in texts] for order in (True, False))
    return one != other and sum(map(bool, one)) == sum(map(bool, other))


def _day(text: str, *, day_first: bool) -> str | None:
    if re.fullmatch(r"[1-6]\d{4}", text):  # A date cell that has lost its format.
        return (_SPREADSHEET_DAY_0 + timedelta(int(text))).isoformat()
    words = fold(re.sub(r"(?<=\d)(st|nd|rd|th|T)", " ", ascii_digits(text))).split()[:3]
    named = [_MONTHS[word[:3]] for word in words if word[:3] in _MONTHS]
    numbers = [int(word) for word in words if word.isdecimal() and len(word) < 5]
    with suppress(ValueError):
        if named:
            (day, year), month = sorted(numbers), named[0]
        elif numbers and numbers[0] > 31:
            year, month, day = numbers
        else:
            day, month, year = numbers if day_first else [*numbers[1::-1], *numbers[2:]]
        if 1900 < year < 2100:
            return date(year, month, day).isoformat()
    return None
