"""Finding the characters that this server has no font for. Runs in the worker."""

import logging
import re
import unicodedata
from functools import lru_cache
from html import escape

from engine.words import _, listed

FAMILIES = '"Noto Sans", "Noto Sans Arabic", "DejaVu Sans", Arial, sans-serif'

_CHINESE_JAPANESE_KOREAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")


class _MissingGlyphs(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.characters: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if ".notdef" in message:
            self.characters.update(chr(int(code, 16)) for code in re.findall(r"U\+([0-9A-F]{4,6})", message))


def non_latin(text: str) -> str:
    """Each character of `text` that a font for Latin letters may lack, once."""
    return "".join(sorted(c for c in set(text) if c > "\u017f" and unicodedata.category(c)[0] in "LNS"))


@lru_cache(maxsize=64)
def _without_a_font(characters: str) -> frozenset[str]:
    from weasyprint import HTML

    missing, logger = _MissingGlyphs(), logging.getLogger("weasyprint")
    logger.addHandler(missing)
    try:
        HTML(string=f"<p style='font-family: {FAMILIES}'>{escape(' '.join(characters))}").write_pdf()
    finally:
        logger.removeHandler(missing)
    return frozenset(missing.characters)


def _package(character: str) -> str:
    if unicodedata.name(character, "").startswith(_CHINESE_JAPANESE_KOREAN):
        return "fonts-noto-cjk"
    return "fonts-noto-color-emoji" if unicodedata.category(character) == "So" else "fonts-noto-core"


def font_advice(text: str) -> str | None:
    """What to install, if some of `text` would print as boxes."""
    characters = non_latin(text)
    try:
        missing = _without_a_font(characters) if characters else ()
    except OSError:
        return None  # Without Pango the browser prints, with its own fonts.
    if not missing:
        return None
    return _(
        "Some characters print as boxes, as the server has no font for them. Install %(packages)s, then "
        "restart Tourney.",
        packages=listed(sorted(set(map(_package, missing)))),
    )
