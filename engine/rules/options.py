"""A rule set's options, with the words that a form or the printed rules need."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Struct

from engine.refusals import Impossible
from engine.words import _, listed

LONGEST_WORDING = 500

Value = str | int | float | None


class Options(Struct, frozen=True, kw_only=True):
    """The base of each rule set's options. Every field is `Annotated` with an `Ask`."""


@dataclass(frozen=True, eq=False)
class Ask:
    """How to ask for an option. One with neither `choices` nor `limits` is a wording."""

    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)
    limits: tuple[float, float] | None = None
    in_match: bool = False
    on_strokes: bool = False


class Option(Struct, frozen=True, kw_only=True):
    """One option and its present value, in the reader's language."""

    key: str
    label: str
    help: str
    kind: Literal["choice", "number", "text"]
    value: Value
    default: Value
    shown: str
    """The value as the printed rules give it."""
    choices: dict[str, str]
    limits: tuple[float, float] | None
    optional: bool
    """Whether None, for off, is allowed."""
    in_match: bool
    """A stage sets it among its match settings, so a form should not ask for it twice."""
    on_strokes: bool
    """Whether it can change the ruling on a stroke."""


AnyOptions = TypeVar("AnyOptions", bound=Options)


@cache
def _asks(options: type[Options]) -> dict[str, tuple[Any, Ask]]:
    hints = get_type_hints(options, include_extras=True)
    return {key: get_args(hints[key]) for key in options.__struct_fields__}


def _optional(kind: object) -> bool:
    return type(None) in get_args(kind)


def _shown(ask: Ask, value: Value) -> str:
    if value is None:
        return _("Off")
    return _(ask.choices.get(value, value)) if isinstance(value, str) else f"{value:g}"


def describe(options: Options) -> list[Option]:
    defaults = type(options)()
    return [
        Option(
            key=key,
            label=_(ask.label),
            help=_(ask.help),
            kind="choice" if ask.choices else "number" if ask.limits else "text",
            value=getattr(options, key),
            default=getattr(defaults, key),
            shown=_shown(ask, getattr(options, key)),
            choices={choice: _(label) for choice, label in ask.choices.items()},
            limits=ask.limits,
            optional=_optional(kind),
            in_match=ask.in_match,
            on_strokes=ask.on_strokes,
        )
        for key, (kind, ask) in _asks(type(options)).items()
    ]


def changed(options: AnyOptions, changes: Mapping[str, object]) -> AnyOptions:
    """`options` with `changes` checked and made. Numbers may come as text, as a form sends them."""
    asks = _asks(type(options))
    if changes and not asks:
        raise Impossible(_("These rules have no options. Leave “options” out."), "options")
    for key in changes:
        if key not in asks:
            raise Impossible(
                _(
                    "There is no option “%(key)s”. These rules have %(keys)s.",
                    key=key[:40],
                    keys=listed([*asks]),
                ),
                "options",
            )
    return msgspec.structs.replace(
        options, **{key: _checked(key, *asks[key], value) for key, value in changes.items()}
    )


def _checked(key: str, kind: Any, ask: Ask, given: object) -> object:
    if _optional(kind) and (given is None or given is False or given in ("", "off")):
        return None
    try:
        value = msgspec.convert(given, kind, strict=ask.limits is None)
    except (msgspec.ValidationError, UnicodeError):
        raise Impossible(_wanted(key, kind, ask), key) from None
    if value is None:
        return None
    fits = ask.limits[0] <= value <= ask.limits[1] if ask.limits else len(value) <= LONGEST_WORDING
    if not fits:
        raise Impossible(_wanted(key, kind, ask), key)
    return value


def _wanted(key: str, kind: object, ask: Ask) -> str:
    if ask.choices:
        return _("The option %(key)s must be one of %(choices)s.", key=key, choices=listed([*ask.choices]))
    if not ask.limits:
        return _(
            "The option %(key)s must be text of up to %(most)d characters.", key=key, most=LONGEST_WORDING
        )
    low, high = ask.limits
    if float in get_args(kind):
        return _("The option %(key)s must be a number from %(low)g to %(high)g.", key=key, low=low, high=high)
    return _(
        "The option %(key)s must be a whole number from %(low)d to %(high)d.", key=key, low=low, high=high
    )
