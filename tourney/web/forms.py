"""Reading a form into the same shapes that the API takes, and showing it again when it is refused."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

import msgspec
from markupsafe import Markup
from msgspec import inspect

from engine.refusals import Refusal
from tourney.text.validation import Invalid, validation_error
from tourney.web.edits import SEEN, Shown, shown_in

T = TypeVar("T")
Typed = Mapping[str, Sequence[Any]]
"""What a form sent: every value of each field. `players.0.name` is a field of the first player."""

_LEFT_OUT = object()
_DEEPEST = 8


@dataclass(frozen=True)
class Refused:
    action: str
    typed: Typed
    refusal: Refusal


@dataclass
class Form:
    """The `form` in a template. What was typed goes back only into the form that sent it."""

    csrf: str = ""
    page: str = ""
    refused: Refused | None = None
    edits: dict[str, Shown] = field(default_factory=dict)
    """What each edit form on the page shows, by its action."""
    _open: Refused | None = field(default=None, init=False)
    _label: str = field(default="", init=False)

    def open(self, action: str) -> Markup:
        self._open = (
            self.refused if self.refused and self.refused.action == action.partition("#")[0] else None
        )
        hidden = Markup(
            '<input type="hidden" name="_csrf" value="{}"><input type="hidden" name="_page" value="{}">'
        )
        return hidden.format(self.csrf, self.page)

    def seen(self, action: str, fields: str) -> Markup:
        """Makes it an edit form. See `edits`."""
        shown = self.edits[action.partition("#")[0]] = shown_in(str(fields))
        return Markup('<input type="hidden" name="{}" value="{}">').format(
            SEEN, self.value(SEEN, shown.as_text)
        )

    @property
    def problem(self) -> str | None:
        refusal = self.refused.refusal if self.refused else None
        if isinstance(refusal, Invalid) and self._label:
            return refusal.naming(self._label)
        return refusal.message if refusal else None

    def value(self, name: str, default: object = "") -> object:
        if self._open and name in self._open.typed:
            return self._open.typed[name][-1]
        return "" if default is None else default

    def checked(self, name: str, default: bool = False, value: object = None) -> bool:
        if self._open is None:
            return default
        return ("true" if value is None else str(value)) in self._open.typed.get(name, ())

    def error(self, name: str, label: str = "") -> str | None:
        if self._open is None or self._open.refusal.field != name:
            return None
        self._label = Markup(label).striptags() if isinstance(label, Markup) else label or self._label
        return self.problem


def read_form(typed: Typed, shape: type[T], settled: Mapping[str, object]) -> T:
    """Fields that `shape` lacks are passed over, and `settled` values replace the typed ones."""
    tree: dict[str, Any] = {}
    for name, values in typed.items():
        *parents, leaf = name.split(".", _DEEPEST)
        branch = tree
        for parent in parents:
            if not isinstance(branch.get(parent), dict):
                branch[parent] = {}
            branch = branch[parent]
        branch[leaf] = [value.strip() for value in values if isinstance(value, str)] or [""]
    try:
        return msgspec.convert({**_fit(tree, _type_info(shape)), **settled}, shape, strict=False)
    except msgspec.ValidationError as error:
        raise validation_error(str(error)) from error


_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def _fit(sent: Any, kind: inspect.Type) -> Any:
    """A form sends only lists of text. Pick from them what the type wants, and decide what a blank means."""
    match kind:
        case inspect.Metadata():
            return _fit(sent, kind.type)
        case inspect.UnionType():
            if kind.includes_none and isinstance(sent, list) and sent[-1] == "":
                return None
            return _fit(sent, next(one for one in kind.types if not isinstance(one, inspect.NoneType)))
        case inspect.StructType() if isinstance(sent, dict):
            return _fit_fields(sent, {one.encode_name: one.type for one in kind.fields})
        case inspect.DictType() if isinstance(sent, dict):
            return _fit_fields(sent, dict.fromkeys(sent, kind.value_type))
        case inspect.CollectionType():
            if isinstance(sent, dict):
                items = [sent[index] for index in sorted(sent, key=lambda index: (len(index), index))]
            else:
                items = [[value] for value in sent if value]
            return [fitted for item in items if (fitted := _fit(item, kind.item_type)) is not _LEFT_OUT]
    if isinstance(sent, dict):
        return _fit_fields(sent, dict.fromkeys(sent, inspect.AnyType()))
    return sent[-1] if sent[-1] or isinstance(kind, inspect.StrType) else _LEFT_OUT


def _fit_fields(sent: dict[str, Any], kinds: Mapping[str, inspect.Type]) -> dict[str, Any]:
    fitted = {name: _fit(sent[name], kind) for name, kind in kinds.items() if name in sent}
    return {name: value for name, value in fitted.items() if value is not _LEFT_OUT}
