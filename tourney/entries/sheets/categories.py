"""Categories, whose many spellings come to one key, and which often say how many play."""

import re
from difflib import get_close_matches
from functools import lru_cache

from msgspec import Struct

from tourney.entries.sheets.cells import fold, one_line

_SPELLINGS = {
    "mens": "men mens man male gents gentlemen",
    "womens": "women womens woman female ladies",
    "boys": "boy boys",
    "girls": "girl girls",
    "mixed": "mixed mix",
    "singles": "single singles solo individual einzel एकेरी एकल",
    "doubles": "double doubles doppel दुहेरी युगल",
}
_WORD = {fold(word): key for key, words in _SPELLINGS.items() for word in words.split()}
_SHORT = {"ms": "mens singles", "ws": "womens singles", "md": "mens doubles", "wd": "womens doubles"}
_SHORT["xd"] = "mixed doubles"
_QUALIFIER = re.compile(r"open|juniors?|seniors?|sub|veterans?|youth|cadets?|under|u|u?\d\d|category|event")
_CARROM = re.compile(r"\b[ck]arr?[oa]m|कैरम|कॅरम")
_OTHER_SPORT = re.compile(
    r"\b(chess|badminton|tennis|tt|foosball|football|cricket|volleyball|basketball|ludo|snooker|billiards|"
    r"kabaddi|throwball|darts|squash)\b"
)


class Category(Struct, frozen=True):
    key: str
    name: str
    size: int | None


def _words(text: str) -> list[str]:
    plain = fold(text)
    words = []
    for word in re.sub(r"\b(?:under|u) ?(?=\d)", "u", _SHORT.get(plain, plain)).split():
        near = [word] if word in _WORD or len(word) < 5 else get_close_matches(word, _WORD, 1, 0.85)
        words.append(_WORD.get(near[0], word) if near else word)
    return [word for word in words if not _CARROM.match(word)] or words


def size_named(text: str) -> int | None:
    """How many play, if a category or a title says."""
    sizes = {size for word, size in (("singles", 1), ("doubles", 2)) if word in _words(text)}
    return sizes.pop() if len(sizes) == 1 else None


def names_carrom(text: str) -> bool:
    return bool(_CARROM.search(fold(text)))


def names_other_sport(text: str) -> bool:
    return bool(_OTHER_SPORT.search(fold(text))) and not names_carrom(text)


def is_category(text: str) -> bool:
    """Whether a text is a category and nothing else, as a heading between rows is."""
    words = _words(text) if len(text) <= 40 else []
    if not any(word in ("singles", "doubles") or re.fullmatch(r"u\d\d", word) for word in words):
        return False
    return all(word in _SPELLINGS or _QUALIFIER.fullmatch(word) for word in words)


@lru_cache(maxsize=512)
def read_categories(text: str) -> tuple[Category, ...]:
    """A form's tick boxes put several in one cell. Those of other sports are left out."""
    parts = [part.strip() for part in re.split(r"[,;&+/\n]|\band\b", text) if part.strip()]
    if fold(text) == "both":
        parts = ["Singles", "Doubles"]
    elif not all(size_named(part) or names_carrom(part) or names_other_sport(part) for part in parts):
        parts = [one_line(text)]
    order = list(_SPELLINGS)
    found = {}
    for part in parts:
        if not names_other_sport(part):
            words = sorted(_words(part), key=lambda word: order.index(word) if word in order else -1)
            found["_".join(words)] = Category("_".join(words), part.strip("*_: "), size_named(part))
    return tuple(found.values())
