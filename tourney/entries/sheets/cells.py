"""One cell at a time: text, names, numbers, phones, money and times as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

import phonenumbers

# Joiners (U+200C and U+200D) stay: they are part of the spelling in Indian scripts, Persian and emoji.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|_x000D_|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_NOTHING = re.compile(
    "|na|n a|nil|none|null|nan|no|0|x|xx|xxx|tbd|tba|tbc|pending|unknown|solo|self|bye|later|undecided|"
    "any|any ?one|anybody|no one|nobody|anonymous|random|same|same as .*|ref|value|नाही|नहीं|"
    "(not|to be|yet to|(i )?(dont|do not)) .*|"
    "(i )?will (be|update|inform|tell|confirm|decide|share|let)( .*)?|"
    "(i )?(no|any|needs?|want|looking for|find me|assign me) (a )?partner( .*)?|"
    "partner (needed|required|wanted)"
)
_YES = re.compile("yes|y|true|ja|हाँ|हां|होय")
TICKS = "✓✔✅☑"
_ARABIC_MARKS = str.maketrans("٬٫", ",.")
_BETWEEN_NAMES = re.compile(
    r"&amp;|[&＆+;|]|(?<!<)(?<!\b[sdwcn])/|\s"
    r"(?:and|with|und|और|आणि|व|மற்றும்|এবং|ও|અને|ਅਤੇ|మరియు|ಮತ್ತು|සහ|හා|و|اور)\s",
    re.IGNORECASE,
)
_WEAKLY_BETWEEN_NAMES = re.compile(r"[,\n،、，]|\s[-–—xn]\s(?![\w+]*\d\d)")
_PLAIN_WORD = re.compile(r"[a-z0-9]+")
LIST_MARK = re.compile(
    r"\s*(?:[(#]?\d{1,5}(?:\ufe0f?\u20e3|\s*[.):\]।–-]+|\s|$)|"
    r"\(?(?:[a-z]|[ivx]{2,4})\)|[-•·▪●◦➡👉–]\ufe0f?|\*\s)\s*"
)
EMAIL = re.compile(r"[\w.+'%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
PHONE = re.compile(r"\+?\(?\d[\d ().-]{6,18}\d")
_NAME_AND_NUMBER = re.compile(rf"(\D{{1,120}}?) ?(?:[-–(] ?(\w+)|[-–(:,]? ?({PHONE.pattern}))\)?")
FORMULA_ERROR = re.compile(r"#[¡¿]?[^\sa-z!?]+[!?]|#N/?[AVDB]|#GETTING_DATA|##+|(Err|Fehler) ?: ?\d{3}")
ROUNDED = re.compile(r"\d(?:[.,]\d+)?e\+\d+", re.IGNORECASE)
_AMOUNT = re.compile(r"\d+(?:(?:[.,']|\s(?=\d{3}\b))\d+)*")
_MOMENT = re.compile(
    r"(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?:[ T,]+(\d\d?):(\d\d)(?::(\d\d))?\s*([ap]m)?)?", re.IGNORECASE
)


def tidy(text: str) -> str:
    """Drop what cannot be seen, and single the spaces. Line breaks stay, as they may part two names."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    # Exports put an apostrophe before text that a spreadsheet would take for a formula.
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def one_line(text: str) -> str:
    return text.replace("\n", " ")


def ascii_digits(text: str) -> str:
    return text if text.isascii() else re.sub(r"\d", lambda digit: str(int(digit[0])), text)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The words of a text for comparing: without case, punctuation, joiners or Latin accents."""
    if text.isascii():
        return " ".join(_PLAIN_WORD.findall(text.lower().replace("'", "").replace("`", "")))
    text = unicodedata.normalize("NFKD", ascii_digits(text)).casefold()
    text = re.sub(r"['’`\u0300-\u036f\u200c\u200d\ufe0f]", "", text)
    return " ".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split())


def id_key(written: str) -> str:
    """Spreadsheets drop leading zeros or add a decimal, in one column and not in the next."""
    return fold(written.removesuffix(".0")).replace(" ", "").lstrip("0")


def is_nothing(text: str) -> bool:
    """Whether this is what people type in a box that they have no answer for."""
    return bool(_NOTHING.fullmatch(fold(text)))


def is_yes(text: str) -> bool:
    return bool(_YES.fullmatch(fold(text))) or text.startswith(tuple(TICKS))


def is_phone(text: str) -> bool:
    return bool(PHONE.fullmatch(text)) and sum(map(str.isdecimal, text)) >= 10


def split_names(text: str, *, several: bool) -> list[str]:
    """Part "A & B". A comma parts names only where `several` are expected: "Rao, Asha" may be one."""
    parts = _BETWEEN_NAMES.split(text)
    # "Rao, Asha & Nair, Ravi" is two people, and "Asha, Ravi & Tej" is three.
    if several and not (len(parts) > 1 and all(part.count(",") == 1 for part in parts)):
        parts = [name for part in parts for name in _WEAKLY_BETWEEN_NAMES.split(part)]
    if len(parts) > 1:
        parts = [part[mark.end() :] if (mark := LIST_MARK.match(part)) else part for part in parts]
    return [name for part in parts if (name := one_line(part).strip(" ,"))]


def take_number(name: str) -> tuple[str, str]:
    """Part "Asha (21CS01)" or "Asha 90000 00101" into the name and its ID or phone, which may be empty."""
    found = _NAME_AND_NUMBER.fullmatch(name)
    if found and sum(map(str.isdecimal, number := found[2] or found[3])) >= 4:
        return found[1], number
    if (phone := PHONE.search(name)) and (rest := " ".join(name.replace(phone[0], " ").split())):
        return rest.strip(" -–,:()"), phone[0]
    return name, ""


def read_phone(text: str, region: str) -> str | None:
    """The number in international form, or None if it cannot be a real one."""
    text = ascii_digits(text).removesuffix(".0")
    if ROUNDED.fullmatch(text):
        return None
    digits = re.sub(r"[^\d+]", "", text)
    # A spreadsheet drops the plus of a foreign number.
    for written in (digits, "+" + digits) if len(digits) > 10 else (digits,):
        try:
            number = phonenumbers.parse(written, region)
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_valid_number(number):
            return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    return None


def read_phones(text: str, region: str) -> list[str | None]:
    """Every number in a cell, if all are real. Otherwise the one that is, or None."""
    whole = read_phone(text, region)
    for between in (r"[,;/&\n]| or | and ", r"\s"):
        parts = re.split(between, text)
        phones = [whole] if len(parts) == 1 else [read_phone(part, region) for part in parts]
        if all(phones):
            return phones
        if found := whole or next(filter(None, phones), None):
            return [found]
    return [None]


def read_whole(text: str) -> int | None:
    """A seed or a rating: "3", "#3", "3rd", "Seed 3", "3.0", "1,612"."""
    found = re.fullmatch(
        r"(?:seed|#)?\s*(\d,\d{3}|\d{1,5})(?:[.,]0{0,2}|st|nd|rd|th)?", ascii_digits(text).lower()
    )
    return int(found[1].replace(",", "")) if found else None


def read_amount(text: str) -> Decimal | None:
    """As "Rs. 1,200/-" or "12,50 €". None for "1.200", "-40" or "2 x 40", which have no one safe meaning."""
    text = ascii_digits(text).translate(_ARABIC_MARKS)
    numbers = _AMOUNT.findall(text)
    if len(numbers) != 1 or re.search(r"^[-−(.,]|\dk\b", text):
        return None
    number = re.sub(r"['\s]", "", numbers[0])
    whole, cents = number, ""
    if split := re.fullmatch(r"(.+)[.,](\d\d?)", number):
        whole, cents = split.groups()
    grouped = r"\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}" if cents else r"\d{1,3}(?:,\d{2,3})*,\d{3}"
    if len(whole) > 9 or not (whole.isdigit() or re.fullmatch(grouped, whole)):
        return None
    return Decimal(re.sub(r"\D", "", whole) + ("." + cents if cents else ""))


def read_moments(texts: Sequence[str]) -> list[tuple[datetime, ...]]:
    """Each time, once for every order of day and month that fits the whole column."""
    readings = []
    for day_first in (True, False):
        try:
            readings.append([_moment(text, day_first) for text in texts])
        except ValueError:
            continue
    return [tuple(filter(None, (reading[i] for reading in readings))) for i in range(len(texts))]


def _moment(text: str, day_first: bool) -> datetime | None:
    found = _MOMENT.match(ascii_digits(text))
    if not found:
        return None
    a, b, c, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
    year, month, day = (a, b, c) if a > 31 else (c, b, a) if day_first else (c, a, b)
    if found[7]:
        hour = hour % 12 + (12 if found[7].lower() == "pm" else 0)
    return datetime(year, month, day, hour, minute, second)  # noqa: DTZ001 (only compared with each other)
