"""Amounts are stored in minor units, and read and written as people do."""

from decimal import Decimal

from babel.numbers import NumberFormatError, format_currency, get_currency_precision, parse_decimal

from engine.refusals import Impossible
from engine.words import _

# English as written in India groups by lakhs, which is how rupees are read.
_LOCALES = {"INR": "en_IN"}


def major(amount: int, currency: str) -> Decimal:
    """4000 paise as 40, and 4050 as 40.50."""
    digits = get_currency_precision(currency)
    whole, rest = divmod(amount, 10**digits)
    return Decimal(amount).scaleb(-digits) if rest else Decimal(whole)


def format_money(amount: int, currency: str) -> str:
    value = major(amount, currency)
    locale = _LOCALES.get(currency, "en")
    if value != value.to_integral_value():
        return format_currency(value, currency, locale=locale)
    pattern = "¤#,##,##0" if currency in _LOCALES else "¤#,##0"
    return format_currency(value, currency, pattern, locale=locale, currency_digits=False)


def parse_money(text: str, currency: str, field: str) -> int:
    refusal = Impossible(
        _("“%(text)s” is not an amount. Type a number such as 40 or 40.50.", text=text[:40]), field
    )
    try:
        # Strictly, so that 40,50 is refused rather than read as 4050.
        value = parse_decimal(text.strip(), _LOCALES.get(currency, "en"), strict="," in text)
    except (NumberFormatError, ArithmeticError) as error:
        raise refusal from error
    if not value.is_finite() or not 0 <= value <= 10**9:
        raise refusal
    amount = value.scaleb(get_currency_precision(currency))
    if amount != amount.to_integral_value():
        raise refusal
    return int(amount)
