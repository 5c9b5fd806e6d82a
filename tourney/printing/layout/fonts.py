"""The fonts that WeasyPrint would choose, so that stamped words match their form. Runs in the worker."""

import unicodedata
from functools import cache, lru_cache
from html import escape
from typing import Any, NamedTuple

import uharfbuzz

from engine.words import _, listed

FAMILIES = '"Noto Sans", "Noto Sans Arabic", "DejaVu Sans", Arial, sans-serif'

_CHINESE_JAPANESE_KOREAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")
_LARGE_BYTES = 5_000_000


class FontFile(NamedTuple):
    content: bytes
    number: int
    """In a file that holds several."""

    @property
    def face(self) -> Any:
        return uharfbuzz.Face(self.content, self.number)

    def cut_down(self, characters: str) -> "FontFile":
        """Quicker to load. Letters other than ideographs may need glyphs that the characters do not name."""
        if len(self.content) < _LARGE_BYTES and any(unicodedata.category(c)[0] in "LM" for c in characters):
            return self
        wanted = uharfbuzz.SubsetInput()
        # A font of emoji has no letters, and its spaces and digits are as wide as an emoji.
        latin = range(0x180) if ord("a") in self.face.unicodes else ()
        wanted.unicode_set.update([*latin, *map(ord, characters + "\u200d")])
        return FontFile(uharfbuzz.subset(self.face, wanted).blob.data, 0)


@cache
def has_pango() -> bool:
    try:
        import weasyprint  # noqa: F401
    except OSError:
        return False
    return True


@cache
def installed() -> object:
    """Listing the system's fonts takes longer than laying out a page."""
    from weasyprint.text.fonts import FontConfiguration

    return FontConfiguration()


def non_latin(text: str) -> str:
    """Each character of `text` that a font for Latin letters may lack, once."""
    return "".join(sorted(c for c in set(text) if c > "\u017f" and unicodedata.category(c)[0] in "LMNPS"))


@lru_cache(maxsize=8)
def fonts_for(characters: str, bold: bool) -> list[FontFile]:
    """Font files for Latin letters and then for these characters."""
    from weasyprint import HTML
    from weasyprint.text.fonts import get_hb_object_data

    style = f"font: {'bold' if bold else 'normal'} 1pt {FAMILIES}"
    sample = HTML(string=f"<p style='{style}'>a {escape(' '.join(characters))}").render(
        font_config=installed()
    )
    sample.write_pdf()  # Only this gathers the fonts.
    return [
        FontFile(get_hb_object_data(font.hb_face), font.index).cut_down(characters)
        for font in sample.fonts.values()
    ]


def _package(character: str) -> str:
    if unicodedata.name(character, "").startswith(_CHINESE_JAPANESE_KOREAN):
        return "fonts-noto-cjk"
    return "fonts-noto-color-emoji" if unicodedata.category(character) == "So" else "fonts-noto-core"


def font_advice(text: str) -> str | None:
    """What to install, if some of `text` would not print."""
    characters = non_latin(text)
    if not characters or not has_pango():
        return None  # Without Pango the browser prints, with its own fonts.
    known = {code for font in fonts_for(characters, False) for code in font.face.unicodes}
    missing = [one for one in characters if ord(one) not in known and unicodedata.category(one)[0] != "M"]
    if not missing:
        return None
    return _(
        "Some characters will not print, as the server has no font for them. Install %(packages)s, then "
        "restart Tourney.",
        packages=listed(sorted(set(map(_package, missing)))),
    )
