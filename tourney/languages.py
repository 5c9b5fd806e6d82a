"""The languages that Tourney speaks: English, and one for each catalog in `locales`."""

import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from engine.words import speaking, spoken

CATALOGS = Path(__file__).parent / "locales"
GAP = re.compile(r"%\(\w+\)[sdg]")

_WISH = re.compile(r"([A-Za-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.[0-9]{0,3})?))?")


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    """In that language."""
    direction: str


@cache
def languages() -> dict[str, Language]:
    locales = [Locale.parse(code) for code in ("en", *sorted(path.stem for path in CATALOGS.glob("*.po")))]
    return {str(one): Language(str(one), one.display_name or "", one.text_direction) for one in locales}


def language() -> Language:
    """The one being spoken."""
    return languages()[spoken().info().get("language", "en")]


def in_language(code: str) -> AbstractContextManager[None]:
    return speaking(_translations(code))


@lru_cache(maxsize=256)
def preferred(accept_language: str) -> str:
    wishes = sorted(_WISH.findall(accept_language), key=lambda wish: -float(wish[1] or 1))
    codes = [code.lower() for code, weight in wishes if float(weight or 1)]
    return next((code for code in codes if code in languages()), "en")


@cache
def _translations(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    with (CATALOGS / f"{code}.po").open("rb") as file:
        catalog = read_po(file)
    if languages()[code].direction == "rtl":
        for message in catalog:
            if message.id and message.string:
                forms = message.string
                message.string = _isolated(forms) if isinstance(forms, str) else tuple(map(_isolated, forms))
    compiled = BytesIO()
    write_mo(compiled, catalog)
    return GNUTranslations(BytesIO(compiled.getvalue()))


def _isolated(sentence: str) -> str:
    """Each value keeps its own direction. Otherwise 25-18 reads 18-25 in a right-to-left sentence."""
    return GAP.sub("\u2068\\g<0>\u2069", sentence)
