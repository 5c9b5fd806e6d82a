"""A format's options, read from its fields: for generating a form, and for checking what comes back."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct, inspect

from engine.formats.format import Format
from engine.refusals import Impossible
from engine.words import _, listed

_Kind = Literal["switch", "whole", "number", "choice", "order"]


class Option(Struct, frozen=True, kw_only=True):
    """One option and its present value, in the reader's language. An `order` is a list of its choices."""

    key: str
    label: str
    help: str
    kind: _Kind
    value: object
    optional: bool
    """Whether it may be None, which a form leaves empty."""
    limits: tuple[float, float] | None
    choices: dict[str, str]


class _Field(NamedTuple):
    annotation: Any
    label: str
    help: str
    kind: _Kind
    optional: bool
    limits: tuple[float, float] | None
    choices: Mapping[str, str]


def describe_options(format: Format) -> list[Option]:
    """The format's own options first, then those that it shares with others."""
    return [
        Option(
            key=key,
            label=_(field.label),
            help=_(field.help) if field.help else "",
            kind=field.kind,
            value=getattr(format, key),
            optional=field.optional,
            limits=field.limits,
            choices={choice: _(label) for choice, label in field.choices.items()},
        )
        for key, field in _fields(type(format)).items()
    ]


def configured(format: type[Format], options: Mapping[str, object]) -> Format:
    fields = _fields(format)
    values = {}
    for key, given in options.items():
        if key not in fields:
            raise Impossible(
                _(
                    "%(format)s has no option “%(key)s”. Its options are %(keys)s.",
                    format=_(format.label),
                    key=key[:40],
                    keys=listed([*fields]),
                ),
                key[:40],
            )
        field = fields[key]
        try:
            value = None if field.optional and given == "" else given
            values[key] = msgspec.convert(value, field.annotation, strict=False)
        except (msgspec.ValidationError, UnicodeError):
            raise Impossible(_wanted(key, field), key) from None
    return format(**values)


@cache
def _fields(format: type[Format]) -> dict[str, _Field]:
    own = vars(format).get("__annotations__", {})
    fields = sorted(msgspec.structs.fields(format), key=lambda field: field.name not in own)
    return {field.name: _field(field.type) for field in fields}


def _field(annotation: Any) -> _Field:
    described = inspect.type_info(annotation)
    if not isinstance(described, inspect.Metadata) or not described.extra_json_schema:
        raise TypeError(f"An option needs Meta(title=…): {annotation}")
    words = described.extra_json_schema
    labels = (described.extra or {}).get("labels", {})
    members = described.type.types if isinstance(described.type, inspect.UnionType) else (described.type,)
    kind: _Kind
    limits = None
    match members[0]:
        case inspect.BoolType():
            kind = "switch"
        case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high) if None not in (low, high):
            kind = "whole" if isinstance(members[0], inspect.IntType) else "number"
            limits = (low or 0, high or 0)
        case inspect.LiteralType(values=values):
            kind, labels = "choice", labels or {str(value): str(value) for value in values}
        case inspect.VarTupleType():
            kind = "order"
        case _:
            raise TypeError(f"A form cannot ask for {annotation}")
    return _Field(
        annotation, words["title"], words.get("description", ""), kind, len(members) > 1, limits, labels
    )


def _wanted(key: str, field: _Field) -> str:
    if field.limits:
        low, high = field.limits
        if field.kind == "whole":
            return _(
                "The option %(key)s takes a whole number from %(low)d to %(high)d.",
                key=key,
                low=low,
                high=high,
            )
        return _("The option %(key)s takes a number from %(low)g to %(high)g.", key=key, low=low, high=high)
    if field.kind == "switch":
        return _("The option %(key)s takes true or false.", key=key)
    choices = listed([str(choice) for choice in field.choices])
    if field.kind == "order":
        return _("The option %(key)s takes a list drawn from %(choices)s.", key=key, choices=choices)
    return _("The option %(key)s takes one of %(choices)s.", key=key, choices=choices)
