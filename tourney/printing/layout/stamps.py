"""Words and lines drawn straight onto PDF pages, which is many times quicker than laying them out."""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from fpdf import FPDF
from fpdf.fonts import TTFFont

from tourney.printing.layout.fitting import LINE_HEIGHT, MM_PER_POINT, fit, width_of
from tourney.printing.layout.fonts import fonts_for
from tourney.printing.layout.marks import Box, Logo, Text
from tourney.text.languages import direction_of, language

_BASELINE = 1.01
"""Below the top of a line, in ems."""
_SOFT = 0x44
_UNSHAPED = re.compile(r"[ -~\xa0-\xac\xae-\u017f]*")
"""Text in which each letter is one glyph of the first font."""
_EMOJI_PART = re.compile(r"(\u200d.|[\U0001f3fb-\U0001f3ff]|^[\U0001f1e6-\U0001f1ff]{2})$")
"""What ends in a joined character, a skin tone or the second half of a flag."""

# Missing glyphs are reported on the Print tab instead.
logging.getLogger("fpdf").setLevel(logging.ERROR)
logging.getLogger("fontTools").setLevel(logging.ERROR)


def stamped(
    pages: Sequence[Sequence[Text | Box | Logo]],
    size: tuple[float, float],
    margins: tuple[float, float],
    characters: str,
    logo: bytes | None,
) -> bytes:
    """`characters` are all those on the pages that are not Latin."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        press = _Press(size, margins, characters, Path(folder))
        logo_file = Path(folder, "logo.png")
        if logo:
            logo_file.write_bytes(logo)
        for marks in pages:
            press.pdf.add_page()
            for mark in marks:
                if isinstance(mark, Text):
                    press.write(mark)
                elif isinstance(mark, Logo):
                    press.place(logo_file, mark)
                else:
                    press.draw(mark)
        return bytes(press.pdf.output())


class _Press:
    def __init__(
        self, size: tuple[float, float], margins: tuple[float, float], characters: str, folder: Path
    ) -> None:
        self.pdf = pdf = FPDF(format=size)
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages(None)  # type: ignore[arg-type]  # A team may be called "{nb}".
        pdf.c_margin = 0
        self._side, self._top = margins
        self._mirrored = language().direction == "rtl"
        self._fonts: dict[str, dict[str, TTFFont]] = {"": {}, "B": {}}
        for style, fonts in self._fonts.items():
            for number, font in enumerate(fonts_for(characters, style == "B")):
                file, family = folder / f"{style}{number}.ttf", f"font{number}"
                file.write_bytes(font.content)
                pdf.add_font(family, style, file, collection_font_number=font.number)
                fonts[family] = cast(TTFFont, pdf.fonts[family + style])
        pdf.set_fallback_fonts([*self._fonts[""] | self._fonts["B"]])
        self._fill: int | None = None

    def _left(self, mark: Text | Box | Logo) -> float:
        return self.pdf.w - self._side - mark.x - mark.width if self._mirrored else self._side + mark.x

    def _ink(self, grey: int) -> None:
        """One colour for words and fills, since fpdf2 is slower when they differ."""
        if grey != self._fill:
            self._fill = grey
            self.pdf.set_fill_color(grey)
            self.pdf.set_text_color(grey)

    def draw(self, box: Box) -> None:
        if box.fill is not None:
            self._ink(box.fill)
        if box.border:
            self.pdf.set_line_width(box.border)
        style = "D" * bool(box.border) + "F" * (box.fill is not None)
        self.pdf.rect(self._left(box), self._top + box.y, box.width, box.height, style)

    def place(self, picture: Path, logo: Logo) -> None:
        """A file is embedded once, however often it is placed."""
        self.pdf.image(picture, self._left(logo), self._top + logo.y, logo.width, logo.height)

    def write(self, text: Text) -> None:
        words, look = " ".join(text.words.split()), text.look
        if not words:
            return
        style = "B" if "bold" in look else ""
        size = fit(words, text.width, text.height, text.size, bool(style))
        self._ink(_SOFT if "soft" in look else 0)
        em = size * MM_PER_POINT
        align = (
            "C" if "centred" in look else "L" if "left" in look or ("end" in look) == self._mirrored else "R"
        )
        is_plain = _UNSHAPED.fullmatch(words)
        measure = self._plain(style, size) if is_plain else self._shaped(words, style, size)
        # The estimate is on the wide side, and measuring shaped words takes as long as writing them.
        lines = (
            [words]
            if width_of(words, size) < 0.9 * text.width
            else list(_wrapped(words, text.width, measure))
        )
        left, top = self._left(text), self._top + text.y
        spare = text.height - len(lines) * em * LINE_HEIGHT
        top += spare / 2 if "middle" in look else spare if "bottom" in look else 0
        for number, line in enumerate(lines):
            baseline = top + em * (_BASELINE + number * LINE_HEIGHT)
            if is_plain:
                spare = 0 if align == "L" else text.width - measure(line)
                self.pdf.text(left + (spare / 2 if align == "C" else spare), baseline, line)
            else:
                self.pdf.set_xy(left, baseline - 0.8 * em)
                self.pdf.cell(text.width, em, line, align=align)

    def _plain(self, style: str, size: float) -> Callable[[str], float]:
        self.pdf.set_font("font0", style, size)
        widths = self._fonts[style]["font0"].cw
        return lambda line: sum(widths[ord(letter)] for letter in line) * size * MM_PER_POINT / 1000

    def _shaped(self, words: str, style: str, size: float) -> Callable[[str], float]:
        """Shaping stops where the font changes, so joiners must come from the letters' own font."""
        fonts, codes = self._fonts[style], [ord(letter) for letter in words if letter > "\u017f"]
        self.pdf.set_font(
            max(fonts, key=lambda one: sum(code in fonts[one].cmap for code in codes)), style, size
        )
        self.pdf.set_text_shaping(direction=direction_of(words))
        return self.pdf.get_string_width


def _wrapped(words: str, width: float, measure: Callable[[str], float]) -> Iterator[str]:
    """Break at spaces, or between the letters of a word that is too long for any line."""
    if measure(words) <= width:
        yield words
        return
    line, used, space = "", 0.0, measure(" ")
    for word in words.split(" "):
        for number, piece in enumerate([word] if measure(word) <= width else _letters(word)):
            gap, wide = " " if line and not number else "", measure(piece)
            if line and used + space * len(gap) + wide > width:
                yield line
                line, used, gap = "", 0, ""
            line, used = line + gap + piece, used + space * len(gap) + wide
    yield line


def _letters(word: str) -> list[str]:
    """Each with the marks that belong to it. An emoji may be several characters."""
    letters: list[str] = []
    for character in word:
        is_mark = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
        if letters and (is_mark or _EMOJI_PART.search(letters[-1] + character)):
            letters[-1] += character
        else:
            letters.append(character)
    return letters
