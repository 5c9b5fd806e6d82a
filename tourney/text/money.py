"""Amounts are stored in minor units, and read and written as people do."""

from decimal import Decimal
from typing import NamedTuple, Self

from babel.numbers import NumberFormatError, format_currency, get_currency_precision, parse_decimal

from engine.refusals import Impossible
from engine.words import _

# English as written in India groups by lakhs, which is how rupees are read.
_LOCALES = {"INR": "en_IN"}


class Currency(NamedTuple):
    code: str
    digits: int

    @classmethod
    def of(cls, code: str) -> Self:
        """For an event that is new to this currency. One that has it keeps its own digits."""
        return cls(code, get_currency_precision(code))


def major(amount: int, currency: Currency) -> Decimal:
    """4000 paise as 40, and 4050 as 40.50."""
    whole, rest = divmod(amount, 10**currency.digits)
    return Decimal(amount).scaleb(-currency.digits) if rest else Decimal(whole)


def format_money(amount: int, currency: Currency) -> str:
    value = major(amount, currency)
    locale = _LOCALES.get(currency.code, "en")
    pattern = "¤#,##,##0" if currency.code in _LOCALES else "¤#,##0"
    decimals = "." + "0" * currency.digits if value != value.to_integral_value() else ""
    return format_currency(value, currency.code, pattern + decimals, locale=locale, currency_digits=False)


def parse_money(text: str, currency: Currency, field: str) -> int:
    refusal = Impossible(
        _("“%(text)s” is not an amount. Type a number such as 40 or 40.50.", text=text[:40]), field
    )
    try:
        # Strictly, so that 40,50 is refused rather than read as 4050.
        value = parse_decimal(text.strip(), _LOCALES.get(currency.code, "en"), strict="," in text)
    except (NumberFormatError, ArithmeticError) as error:
        raise refusal from error
    if not value.is_finite() or not 0 <= value <= 10**9:
        raise refusal
    amount = value.scaleb(currency.digits)
    if amount != amount.to_integral_value():
        raise refusal
    return int(amount)
