"""What a status or a payment cell says. It counts only if every one of its words is understood."""

import re
from decimal import Decimal

from tourney.entries.sheets.cells import TICKS, fold, is_nothing, is_yes, read_amount

MEANINGS = {
    "status": ("accepted", "pending", "waiting", "withdrawn", "declined"),
    "payment": ("paid", "unpaid"),
}
_STATUSES = {
    "accepted": re.compile(r"accepted|approved|confirmed|registered|active"),
    "pending": re.compile(r"(awaiting|pending) approval"),
    "waiting": re.compile(r"wait(ing)? ?list(ed)?|waiting"),
    "withdrawn": re.compile(r"withdrawn|withdrew|cancell?ed|dropped( out)?|rejected"),
    "disqualified": re.compile(r"disqualified"),
    "declined": re.compile(r"declined"),
}
_METHODS = {
    "cash": "cash|नकद|रोख",
    "upi": "upi|g ?pay|google pay|phone ?pe|paytm|bhim",
    "bank": "bank|neft|imps|transfer",
    "card": "card",
}
_PAID = "yes|y|paid|done|true|ok|received|complete|completed|success|successful|captured|bezahlt"
_CURRENCY = "rs|inr|rupees?|lkr|bdt|tk|pkr|mvr|eur|euros?|usd|gbp|chf|aed|रु|रुपये"
_BETWEEN = "by|via|in|full|fully|only|payment|fee|online"
_PLAINLY_PAID = re.compile(rf"(({'|'.join([_PAID, *_METHODS.values(), _CURRENCY, _BETWEEN])}|\d+) )+")
_SAYS_PAID = re.compile(rf"(?<!\S)({'|'.join([_PAID, *_METHODS.values()])})(?!\S)")
_PLAINLY_UNPAID = re.compile(
    r"no|n|nein|false|nil|0+( 0+)?|"
    r"(payment )?(un ?paid|not( yet)?( paid| received| done)?|due|pending|failed)"
)


def status_in(cell: str) -> str | None:
    words = "" if "?" in cell else fold(cell)
    return next((status for status, wording in _STATUSES.items() if wording.fullmatch(words)), None)


def method_in(cell: str) -> str | None:
    words = fold(cell)
    return next(
        (name for name, ways in _METHODS.items() if re.search(rf"(?<!\S)({ways})(?!\S)", words)), None
    )


def payment_in(cell: str) -> Decimal | bool | None:
    """An amount, or whether it is paid, or None if that is not plain."""
    words = " ".join(re.findall(r"\d+|[^\d\s]+", fold(cell)))
    if _PLAINLY_UNPAID.fullmatch(words) or cell in ("-", "–", "—", "✗", "✘", "❌"):
        return False
    if (
        "?" in cell
        or "%" in cell
        or not (_PLAINLY_PAID.fullmatch(words + " ") or is_yes(cell.strip(TICKS) or cell))
    ):
        return False if words and is_nothing(cell) and len(words) < 5 else None
    if re.search(r"\d", words):
        return read_amount(cell)
    return bool(_SAYS_PAID.search(words)) or is_yes(cell) or None


def is_about_payment(cell: str) -> bool:
    """Unlike "Yes" or "Pending", which could as well be said of an entry."""
    return bool(re.search(r"paid|success|failed|captured|refunded", fold(cell)))
