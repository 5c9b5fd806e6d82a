"""How much room text needs, estimated on the wide side, so that a long name never pushes the layout."""

import unicodedata
from functools import lru_cache
from math import ceil, floor

MM_PER_POINT = 25.4 / 72
LINE_HEIGHT = 1.25
SMALLEST = 3.5

# Wrapping at spaces leaves the ends of lines empty.
_RAGGED = 1.15
_BOLDER = 1.07
_BROAD_SCRIPTS = ("TAMIL", "MALAYALAM", "SINHALA", "KANNADA", "TELUGU", "MYANMAR")


@lru_cache(maxsize=4096)
def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%":
        return 1
    if unicodedata.name(character, "").startswith(_BROAD_SCRIPTS):
        return 1.05
    if unicodedata.bidirectional(character) == "AL":
        return 0.52
    if unicodedata.category(character) == "Mc" and "DEVANAGARI" in unicodedata.name(character):
        return 0.3
    if character in " .,'iIjl":
        return 0.32
    return 0.6 if character.islower() or character.isdigit() else 0.72


@lru_cache(maxsize=4096)
def width_of(text: str, size: float) -> float:
    """In millimetres, on one line at `size` points."""
    return sum(map(_ems, text)) * size * MM_PER_POINT


def height_of(text: str, width: float, size: float, bold: bool = False) -> float:
    """In millimetres, when wrapped to `width`. Even no text takes a line."""
    needed = width_of(text, size) / width * (_BOLDER if bold else 1)
    return (1 if needed <= 1 else ceil(needed * _RAGGED)) * size * MM_PER_POINT * LINE_HEIGHT


def fit(text: str, width: float, height: float, size: float, bold: bool = False) -> float:
    """The largest size in points, up to `size`, at which `text` fits a box measured in millimetres."""
    while size > SMALLEST and height_of(text, width, size, bold) > height + 0.01:
        size -= 0.5
    return size


def fit_words(text: str, width: float, size: float) -> float:
    """The largest size in points, up to `size`, at which no word of `text` is broken in a column."""
    widest = max((width_of(word, 1) for word in text.split()), default=0)
    return size if widest * size <= width else max(SMALLEST, floor(10 * width / widest) / 10)
