"""Every sentence a person reads passes through here, so that it can be translated."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

__all__ = ["N_", "_", "listed", "ngettext", "speaking", "spoken"]

_ENGLISH = NullTranslations()
_language: ContextVar[NullTranslations] = ContextVar("language", default=_ENGLISH)


@contextmanager
def speaking(translations: NullTranslations) -> Iterator[None]:
    """Translate the sentences made inside this block."""
    token = _language.set(translations)
    try:
        yield
    finally:
        _language.reset(token)


def spoken() -> NullTranslations:
    """The translations in force."""
    return _language.get()


def _(message: str, /, **values: object) -> str:
    """Translate a sentence and fill in its `%(name)s` gaps."""
    text = _language.get().gettext(message)
    return text % values if values else text


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    """Like `_`, for a sentence that depends on the count `%(num)s`."""
    return _language.get().ngettext(singular, plural, num) % {"num": num, **values}


def N_(message: str) -> str:
    """Mark a sentence that is defined at import and passed to `_` when it is shown."""
    return message


def listed(items: Sequence[str]) -> str:
    """Join names as a sentence does: "Blue, Green and Black"."""
    if len(items) < 2:
        return "".join(items)
    return _("%(first)s and %(last)s", first=_(", ").join(items[:-1]), last=items[-1])
