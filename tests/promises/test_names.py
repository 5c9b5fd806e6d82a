import re
from functools import cache
from importlib import import_module

import pytest

from tests.promises.keep import RELEASES
from tests.promises.names import PACKAGES, documented, exported, used_by_the_service
from tests.promises.surface import described, library, recorded


@cache
def needed():
    """What the docs show, what the service uses, and the classes that those take and return."""
    public = {(package, name) for package in PACKAGES for name in exported(package)}
    found = {(one, name) for one in PACKAGES for name in documented(one) | used_by_the_service(one)}
    unread = [*found & public]
    for package, name in unread:
        outline = dict(described(name, getattr(import_module(package), name)))
        types = set(re.findall(r"\b[A-Z]\w+", str([[*parts.values()] for parts in outline.values()])))
        more = {(package, name) for package, name in public - found if name in types}
        found |= more
        unread += more
    return found


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_exports_just_what_the_docs_or_the_service_need(package):
    assert sorted(exported(package)) == sorted(name for owner, name in needed() if owner == package)


def test_the_engine_names_that_are_frozen_are_those_that_the_docs_show():
    frozen = {name for name in recorded(RELEASES[-1]) if name.startswith("engine.")}

    assert {name for name, _parts in library()} == frozen


def test_a_name_is_documented_by_prose_or_an_example_but_not_by_a_namesake_in_the_api():
    assert {"impact", "make_format"} <= documented("engine.formats")
    assert "incidents" in documented("engine.rules")
    assert "swap" not in documented("engine.formats")
