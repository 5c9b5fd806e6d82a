"""The languages that Tourney speaks: English, and one for each catalog in `locales`."""

import re
import unicodedata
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

CATALOGS = Path(__file__).parents[1] / "locales"
GAP = re.compile(r"%\(\w+\)[sdg]")

_ISOLATE = re.compile("\u2068[^\u2068\u2069]*\u2069")
_NO_MARKS = dict.fromkeys(map(ord, "\u2068\u2069\u200f"))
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


def direction_of(text: str) -> str:
    """That of its first letter outside any isolate, as `<bdi>` has it. Figures run left to right."""
    while _ISOLATE.search(text):
        text = _ISOLATE.sub("", text)
    kinds = map(unicodedata.bidirectional, text)
    return "ltr" if next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") == "L" else "rtl"


def dotted(*parts: str) -> str:
    """Join "Final · Table 2 · 14:30" in the reader's direction, leaving out what is empty."""
    shown = [part for part in parts if part]
    if language().direction == "ltr" or len(shown) < 2:
        return " · ".join(shown)
    return "\u200f" + " · ".join(f"\u2068{part}\u2069" for part in shown)


def unmarked(text: str) -> str:
    """Without the marks of direction, for a text that is stored, or read by another program."""
    return text.translate(_NO_MARKS)


@cache
def _translations(code: str) -> NullTranslations:
    return GNUTranslations(BytesIO(compiled)) if (compiled := compiled_catalog(code)) else NullTranslations()


@cache
def compiled_catalog(code: str) -> bytes:
    """English has none."""
    if code == "en":
        return b""
    with (CATALOGS / f"{code}.po").open("rb") as file:
        catalog = read_po(file)
    if languages()[code].direction == "rtl":
        for message in catalog:
            if message.id and message.string:
                forms = message.string
                message.string = _isolated(forms) if isinstance(forms, str) else tuple(map(_isolated, forms))
    compiled = BytesIO()
    write_mo(compiled, catalog)
    return compiled.getvalue()


def _isolated(sentence: str) -> str:
    """Each value keeps its own direction. Otherwise 25-18 reads 18-25 in a right-to-left sentence."""
    isolated = GAP.sub("\u2068\\g<0>\u2069", sentence)
    # With no letter of its own, as in "%(label)s: %(value)s", it would be taken to run left to right.
    return "\u200f" + isolated if isolated != sentence and direction_of(isolated) == "ltr" else isolated
