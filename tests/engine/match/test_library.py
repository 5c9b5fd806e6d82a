import doctest
import inspect
import typing
from importlib import import_module
from pathlib import Path

import pytest

from engine.match.gates import KINDS

PAGE = Path(__file__).parents[3] / "docs" / "library.md"
PACKAGES = ("refusals", "options", "rules", "match", "physics", "bots", "ratings")


def exported(package):
    """A module that is exported, such as `entries`, offers its classes."""
    module = import_module(f"engine.{package}")
    for thing in (getattr(module, name) for name in module.__all__):
        if inspect.ismodule(thing):
            yield from (
                one for one in vars(thing).values() if is_ours(one) and one.__module__ == thing.__name__
            )
        else:
            yield thing


def is_ours(kind):
    return inspect.isclass(kind) and kind.__module__.startswith("engine.") and kind.__name__[0] != "_"


def signatures(thing):
    if inspect.isfunction(thing):
        yield thing
    elif is_ours(thing):
        yield thing
        for name, member in vars(thing).items():
            if name == "__init__" or name[0] != "_":
                yield from filter(inspect.isfunction, [getattr(member, "fget", member)])


def classes_in(hint):
    if is_ours(kind := typing.get_origin(hint) or hint):
        yield kind
    for inner in hint if isinstance(hint, list) else typing.get_args(hint):
        yield from classes_in(inner)


@pytest.mark.parametrize("package", PACKAGES)
def test_every_class_in_a_public_signature_can_be_imported(package):
    public = {thing for one in PACKAGES for thing in exported(one) if is_ours(thing)}
    signed = [one for thing in exported(package) for one in signatures(thing)]
    hints = [hint for one in signed for hint in typing.get_type_hints(one).values()]

    assert signed and set(classes_in(hints)) - public == set()


def test_the_documented_examples_run():
    outcome = doctest.testfile(
        str(PAGE), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )

    assert outcome.attempted and not outcome.failed


def test_every_entry_is_documented():
    text = PAGE.read_text(encoding="utf-8")

    assert [kind for kind in KINDS if f"`{kind}`" not in text] == []
