"""msgspec's validation errors, put as sentences that name the field."""

import re

from engine.refusals import Impossible
from engine.words import _

_WHERE = re.compile(r" - at `(?:key` in `)?\$\.?(.*)`$")
_MISSING = re.compile(r"Object missing required field `(.*)`")
_UNKNOWN = re.compile(r"Object contains unknown field `(.*)`")


class Invalid(Impossible):
    """A program is told the field's path. A form words it again with the field's label."""

    def __init__(self, error: str, field: str) -> None:
        why = error.replace("`", "")[:200].rstrip(".")
        sentence = _sentence(error, _label(field))
        super().__init__(
            sentence or _("%(name)s is not valid: %(why)s.", name=_label(field), why=why), field or None
        )
        self._error = error

    def naming(self, label: str) -> str:
        name = _("“%(label)s”", label=label)
        return _sentence(self._error, name) or _("%(name)s is not valid. Check it.", name=name)


def validation_error(error: str, field: str = "") -> Impossible:
    """`field` is where the error was found, if its text does not say."""
    if where := _WHERE.search(error):
        error, field = error[: where.start()], where[1]
    if named := _MISSING.match(error) or _UNKNOWN.match(error):
        field = f"{field}.{named[1][:60]}"
    return Invalid(error, re.sub(r"\[(\d+)\]", r".\1", field).strip("."))


def _label(field: str) -> str:
    words = [str(int(part) + 1) if part.isdecimal() else part.replace("_", " ") for part in field.split(".")]
    return " ".join(words).capitalize() or _("The request")


def _sentence(error: str, name: str) -> str | None:
    bound = error.rpartition(" ")[2]
    if _MISSING.match(error) or error == "Expected `str` of length >= 1":
        return _("%(name)s is missing. Fill it in.", name=name)
    if _UNKNOWN.match(error):
        return _("%(name)s is not a known field. Check its spelling, or leave it out.", name=name)
    if error.startswith("Expected `str` of length <="):
        return _("%(name)s is too long. Use at most %(bound)s characters.", name=name, bound=bound)
    if error.startswith("Expected `str` of length >="):
        return _("%(name)s is too short. Use at least %(bound)s characters.", name=name, bound=bound)
    if error.startswith("Expected `str` matching"):
        return _("%(name)s is blank, or has a character that is not allowed there.", name=name)
    if error.startswith("Expected `array` of length <="):
        return _("%(name)s has too many items. Give at most %(bound)s.", name=name, bound=bound)
    if error.startswith("Expected `array` of length >="):
        return _("%(name)s has too few items. Give at least %(bound)s.", name=name, bound=bound)
    if re.match(r"Expected `(int|float)` <=", error):
        return _("%(name)s is too large. The most is %(bound)s.", name=name, bound=bound)
    if re.match(r"Expected `(int|float)` >=", error):
        return _("%(name)s is too small. The least is %(bound)s.", name=name, bound=bound)
    if re.match(r"Expected `int( \| null)?`, got", error):
        return _("%(name)s must be a whole number.", name=name)
    if re.match(r"Expected `float( \| null)?`, got", error):
        return _("%(name)s must be a number.", name=name)
    return None
