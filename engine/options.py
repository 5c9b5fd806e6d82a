"""The options of a rule set, a match or a format, with the words that a form or the printed rules need."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from types import UnionType
from typing import Any, Literal, NamedTuple, Self, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct

from engine.refusals import Impossible
from engine.words import _, listed

__all__ = ["Option", "Options"]

LONGEST_WORDING = 500

_OFF = ("", "off", "none", "never")

T = TypeVar("T")

OptionValue = str | bool | int | float | tuple[str, ...] | None
OptionKind = Literal["switch", "whole", "number", "choice", "order", "text"]


@dataclass(frozen=True, eq=False)
class Ask:
    """How to ask for an option. A number needs `limits`; a `Literal`, or a tuple of them, needs `choices`."""

    label: str
    help: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    limits: tuple[float, float] | None = None
    in_match: bool = False
    on_strokes: bool = False


class Option(Struct, frozen=True, kw_only=True):
    """One option and its present value, in the reader's language. An `order` is a list of its choices."""

    key: str
    label: str
    help: str
    kind: OptionKind
    value: OptionValue
    default: OptionValue
    shown: str
    """The value as the printed rules give it."""
    choices: dict[str, str]
    limits: tuple[float, float] | None
    optional: bool
    """Whether None, for off, is allowed."""
    in_match: bool
    """A rule option that a stage sets among its match settings, so a form should not ask for it twice."""
    on_strokes: bool
    """Whether it can change the ruling on a stroke."""


class Options(Struct, frozen=True, kw_only=True):
    """A set of options with their values. Every field is one, `Annotated` with an `Ask`."""

    def describe(self) -> list[Option]:
        """Each option with its present value, for a form or a printout."""
        defaults = type(self)()
        return [
            Option(
                key=key,
                label=_(ask.label),
                help=_(ask.help) if ask.help else "",
                kind=kind,
                value=getattr(self, key),
                default=getattr(defaults, key),
                shown=_shown(ask, getattr(self, key)),
                choices={choice: _(label) for choice, label in ask.choices.items()},
                limits=ask.limits,
                optional=optional,
                in_match=ask.in_match,
                on_strokes=ask.on_strokes,
            )
            for key, (_annotation, ask, kind, optional) in _fields(type(self)).items()
        ]

    def changed(self, changes: Mapping[str, object]) -> Self:
        """A copy with `changes` checked and made. Values may come as text, as a form sends them."""
        fields = _fields(type(self))
        for key in changes:
            if key not in fields:
                raise Impossible(_no_such_option(key[:40], [*fields]), key[:40])
        checked = {key: _checked(key, fields[key], value) for key, value in changes.items()}
        return type(self)(**msgspec.structs.asdict(self) | checked)


def look_up(catalog: Mapping[str, T], name: str, unknown: str, field: str) -> T:
    """What `catalog` calls `name`. `unknown` is the refusal, with gaps for `%(name)s` and `%(names)s`."""
    if name not in catalog:
        raise Impossible(_(unknown, name=name[:40], names=listed([*catalog])), field)
    return catalog[name]


class _Field(NamedTuple):
    annotation: Any
    ask: Ask
    kind: OptionKind
    optional: bool


@cache
def _fields(options: type[Options]) -> dict[str, _Field]:
    hints = get_type_hints(options, include_extras=True)
    return {key: _field(*get_args(hints[key])) for key in options.__struct_fields__}


def _field(annotation: Any, ask: Ask) -> _Field:
    members = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    kind: OptionKind
    if ask.choices:
        kind = "order" if get_origin(members[0]) is tuple else "choice"
    elif ask.limits:
        kind = "number" if float in members else "whole"
    elif members[0] in (bool, str):
        kind = "switch" if members[0] is bool else "text"
    else:
        raise TypeError(f"The option “{ask.label}” needs limits or choices.")
    return _Field(annotation, ask, kind, type(None) in members)


def _shown(ask: Ask, value: OptionValue) -> str:
    match value:
        case None | False | ():
            return _("Off")
        case True:
            return _("On")
        case tuple(keys):
            return listed([_(ask.choices[key]) for key in keys])
        case str(text):
            return _(ask.choices.get(text, text))
    return f"{value:g}"


def _checked(key: str, field: _Field, given: object) -> object:
    if field.optional and (given is None or given is False or given in _OFF):
        return None
    try:
        value = msgspec.convert(given, field.annotation, strict=field.kind in ("choice", "text"))
    except (msgspec.ValidationError, UnicodeError):
        raise Impossible(_wanted(key, field), key) from None
    if value is not None and not _fits(field, value):
        raise Impossible(_wanted(key, field), key)
    return value


def _fits(field: _Field, value: Any) -> bool:
    if limits := field.ask.limits:
        return bool(limits[0] <= value <= limits[1])
    if field.kind == "order":
        return len(value) <= len(field.ask.choices)
    return field.kind != "text" or len(value) <= LONGEST_WORDING


def _no_such_option(key: str, keys: list[str]) -> str:
    if not keys:
        return _("These rules have no options. Leave “options” out.")
    return _("There is no option “%(key)s”. The options are %(keys)s.", key=key, keys=listed(keys))


def _wanted(key: str, field: _Field) -> str:
    low, high = field.ask.limits or (0, 0)
    choices = listed([*field.ask.choices])
    match field.kind:
        case "whole":
            return _(
                "The option %(key)s takes a whole number from %(low)d to %(high)d.",
                key=key,
                low=low,
                high=high,
            )
        case "number":
            return _(
                "The option %(key)s takes a number from %(low)g to %(high)g.", key=key, low=low, high=high
            )
        case "switch":
            return _("The option %(key)s takes true or false.", key=key)
        case "order":
            return _("The option %(key)s takes a list drawn from %(choices)s.", key=key, choices=choices)
        case "choice":
            return _("The option %(key)s takes one of %(choices)s.", key=key, choices=choices)
    return _("The option %(key)s takes text of up to %(most)d characters.", key=key, most=LONGEST_WORDING)
