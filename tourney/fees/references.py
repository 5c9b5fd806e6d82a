"""Knowing one transfer's reference again, however it is quoted."""

import re
import unicodedata

_ENOUGH_DIGITS = 6


def plain_reference(reference: str) -> str:
    """The same whatever its spacing, case or script, and whatever words stand around its number."""
    text = re.sub(
        r"\d", lambda digit: str(int(digit[0])), unicodedata.normalize("NFKC", reference).casefold()
    )
    whole = max(re.findall(r"\d+", text), key=len, default="")
    grouped = max(
        (re.sub(r"\D", "", run) for run in re.findall(r"\d+(?:[ .-]+\d{3,})*", text)), key=len, default=""
    )
    if len(grouped) >= _ENOUGH_DIGITS:
        return whole if len(whole) >= 2 * _ENOUGH_DIGITS else grouped
    words = re.findall(r"[^\W_]+", text)
    return "".join([word for word in words if re.search(r"\d", word)] or words)
