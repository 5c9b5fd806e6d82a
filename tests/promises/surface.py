"""Everything that outside programs may rely on, as an outline. `keep` records it for a release.

An outline has a section for each command, route, shape and documented engine name, and a line for each part:

    name! = string | null | =default | @position

A `!` marks what must be given, and `#Name` stands for the parts of that shape.
"""

import configparser
import dataclasses
import inspect
import json
import re
import types
import typing
from collections.abc import Mapping
from importlib import import_module

import click
import msgspec

from engine.formats import FORMATS
from engine.match import match_options
from engine.rules import RULE_SETS, RuleSet
from tests.promises.names import PACKAGES, documented, shown
from tourney.app import application
from tourney.cli import main
from tourney.web import description

_HEADING = (
    "# Recorded by `python -m tests.promises.keep`. tests/promises/surface.py explains the notation.\n\n"
)
_NOTHING = inspect.Parameter.empty


def surface():
    return dict(commands(main, "tourney")) | routes() | dict(library()) | dict(catalogs())


def commands(command, name):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            yield from commands(command.get_command(context, word), f"{name} {word}")
    parts = {}
    for position, one in enumerate(one for one in command.params if isinstance(one, click.Argument)):
        parts[f"argument {position + 1}" + "!" * one.required] = [one.type.name]
    for one in (one for one in command.params if isinstance(one, click.Option)):
        kinds = [*map(repr, getattr(one.type, "choices", ()))] or [one.type.name]
        kinds += [f"${one.envvar}"] * bool(one.envvar) + _default(one.default)
        parts |= {flag + "!" * one.required: kinds for flag in one.opts}
    yield name, parts


def routes():
    document = description.described(application())
    schemas, outline = document["components"]["schemas"], {}

    def kinds_of(schema, path, parts):
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            if f"#{name}" not in outline:
                outline[f"#{name}"] = {}
                add_fields(schemas[name], "", outline[f"#{name}"])
            return [f"#{name}"]
        if members := schema.get("oneOf") or schema.get("anyOf"):
            return [kind for member in members for kind in kinds_of(member, path, parts)]
        if "enum" in schema or "const" in schema:
            return [json.dumps(value) for value in schema.get("enum") or [schema["const"]]]
        add_fields(schema, f"{path}.", parts)
        for inner in (schema.get("items"), schema.get("additionalProperties")):
            if inner:
                add(inner, f"{path}[]", parts)
        kind = schema.get("format") or schema.get("type", "any")
        return kind if isinstance(kind, list) else [kind]

    def add_fields(schema, prefix, parts):
        for name, field in schema.get("properties", {}).items():
            add(field, prefix + name, parts, name in schema.get("required", ()))

    def add(schema, path, parts, required=False):
        kinds = parts.setdefault(path + "!" * required, [])
        kinds += kinds_of(schema, path, parts) + _default(schema.get("default"))

    for path, operations in sorted(document["paths"].items()):
        for method, operation in operations.items():
            parts = outline[f"{method.upper()} {re.sub(r'{[^}]*}', '{}', path)}"] = {}
            for one in operation.get("parameters", ()):
                if one["in"] != "path":
                    add(one["schema"], f"{one['in']} {one['name']}", parts, one["required"])
            for content in operation.get("requestBody", {}).get("content", {}).values():
                add(content["schema"], "body", parts, operation["requestBody"]["required"])
            status = min(operation["responses"])
            parts["status"] = [status]
            for media_type, content in operation["responses"][status].get("content", {}).items():
                if media_type == "application/json":
                    add(content["schema"], "answer", parts)
                else:
                    parts["answer"] = [media_type]
    return dict(sorted(outline.items(), key=lambda section: section[0].startswith("#")))


def library():
    """Only what the user docs show. They name a rule set's methods, though not its class."""
    for package in PACKAGES:
        for name in sorted(documented(package)):
            yield from described(f"{package}.{name}", getattr(import_module(package), name))
    for name in sorted({name.rpartition(".")[2] for name in shown()}):
        if inspect.isfunction(method := getattr(RuleSet, name, None)):
            yield from described(f"engine.rules.rule_set().{name}", method)


def described(name, thing):
    parts = {}
    if inspect.ismodule(thing):
        for key, member in vars(thing).items():
            if inspect.isclass(member) and member.__module__ == thing.__name__ and key[0] != "_":
                yield from described(f"{name}.{key}", member)
    elif inspect.isclass(thing):
        _add_class(thing, parts)
    elif inspect.isfunction(thing):
        _add_signature(thing, "", parts)
    elif isinstance(thing, Mapping):
        parts["keys"] = [*map(repr, thing)]
    else:
        parts["is"] = _kinds(thing, "is", parts)
    yield name, parts


def catalogs():
    """A stage's options are free-form in OpenAPI, and rulings cite rules by their ids."""
    for name, format in FORMATS.items():
        yield f"format {name}", _options(format().describe(), "")
    for name, rules in RULE_SETS.items():
        parts = _options(rules.describe_options(), "options ") | _options(match_options(name), "match ")
        parts["faults"] = [fault.key for fault in rules.faults]
        yield f"rules {name}", parts | {"ids": [rule.id.partition(".")[2] for rule in rules.rules]}


def _options(options, prefix):
    return {prefix + one.key: [one.kind, *map(repr, one.choices), *_default(one.value)] for one in options}


def _add_class(kind, parts):
    if bases := [base.__name__ for base in kind.__mro__[1:] if _is_ours(base) and base.__name__[0] != "_"]:
        parts["is a"] = bases
    if tag := getattr(getattr(kind, "__struct_config__", None), "tag", None):
        parts["is tagged"] = [repr(tag)]
    has_fields = issubclass(kind, msgspec.Struct | tuple) or dataclasses.is_dataclass(kind)
    if has_fields or inspect.isfunction(kind.__init__):
        _add_signature(kind, "", parts)
    for name, member in inspect.getmembers(kind):
        if name[0] == "_" or name in parts:
            continue
        if isinstance(member, property):
            parts[name] = _kinds(inspect.signature(member.fget).return_annotation, name, parts)
        elif inspect.isroutine(member) and _is_ours(member):
            parts[name] = ["method"]
            _add_signature(member, f"{name}.", parts)


def _is_ours(thing):
    return (getattr(thing, "__module__", None) or "").startswith("engine.")


def _add_signature(function, prefix, parts):
    signature = inspect.signature(function)
    for position, one in enumerate(one for one in signature.parameters.values() if one.name != "self"):
        is_variadic = one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
        kinds = parts[prefix + one.name + "!" * (one.default is _NOTHING and not is_variadic)] = []
        kinds += _kinds(one.annotation, prefix + one.name, parts) + _default(one.default)
        kinds += [f"@{position}"] * (one.kind in (one.POSITIONAL_ONLY, one.POSITIONAL_OR_KEYWORD))
    if not inspect.isclass(function):
        parts[f"{prefix}returns"] = _kinds(signature.return_annotation, f"{prefix}returns", parts)


def _kinds(annotation, path, parts):
    """A long union inside another type gets a line of its own, so that it can gain a member."""
    origin, inner = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return _kinds(inner[0], path, parts)
    if origin in (typing.Union, types.UnionType):
        return [kind for member in inner for kind in _kinds(member, path, parts)]
    if origin is typing.Literal:
        return [*map(repr, inner)]
    if origin or isinstance(annotation, list):
        shown = []
        for member in inner if origin else annotation:
            kinds = _kinds(member, f"{path}[]", parts)
            if len(kinds) > 2:
                parts[f"{path}[]"], kinds = kinds, ["_"]
            shown.append(" or ".join(kinds))
        return [f"{origin.__name__ if origin else ''}[{', '.join(shown)}]"]
    special = {type(None): "None", ...: "..."}
    name = getattr(annotation, "__name__", None) or getattr(annotation, "__forward_arg__", annotation)
    return special.get(annotation, str(name)).split(" | ")


def _default(value):
    is_plain = isinstance(value, str | int | float) or (isinstance(value, tuple) and value)
    return [f"={value!r}"] if is_plain else []


def _ini():
    ini = configparser.ConfigParser(delimiters=["="], interpolation=None)
    ini.optionxform = str
    return ini


def recorded(folder):
    ini = _ini()
    ini.read_string((folder / "surface.ini").read_text(encoding="utf-8"))
    return {name: {path: kinds.split(" | ") for path, kinds in ini[name].items()} for name in ini.sections()}


def record(folder):
    ini = _ini()
    for name, parts in surface().items():
        ini[name] = {path: " | ".join(dict.fromkeys(kinds)) for path, kinds in parts.items()}
    with (folder / "surface.ini").open("w", encoding="utf-8", newline="\n") as file:
        file.write(_HEADING)
        ini.write(file)
