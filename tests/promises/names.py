"""Which of the engine's names the user docs show, and which the service uses."""

import ast
import pkgutil
import re
from functools import cache
from importlib import import_module

import engine
from tests.rigs.process import ROOT

PACKAGES = [found.name for found in pkgutil.iter_modules(engine.__path__, "engine.")]
_PAGES = [ROOT / "README.md", *(page for page in ROOT.glob("docs/*.md") if page.stem != "architecture")]
_CODE = re.compile(r"```python\n(.*?)```|```.*?```|`([^`]+)`", re.DOTALL)
_NOT_NAMES = re.compile(r"""".*?"|'.*?'|#.*|\w+=|\S*/\S*""")
_NAME = re.compile(r"(?<![\w.])(?:engine\.\w+\.)?([\w.]+)")


def exported(package):
    return set(import_module(package).__all__)


@cache
def shown():
    """Every name that is written as code where the docs speak of the engine."""
    code = (block or span for text in _about_the_engine() for block, span in _CODE.findall(text))
    return {name for one in code for name in _NAME.findall(_NOT_NAMES.sub(" ", one))}


def documented(package):
    return exported(package) & {name.partition(".")[0] for name in shown()}


def used_by_the_service(package):
    """Imported from the package, or reached through it as in `formats.resolve`."""
    return {name for owner, name in _service_references() if owner in (package, package.partition(".")[2])}


@cache
def _service_references():
    found = set()
    for path in ROOT.glob("tourney/**/*.py"):
        if b"from engine" in (source := path.read_bytes()):
            for node in ast.walk(ast.parse(source)):
                match node:
                    case ast.ImportFrom(module, aliases):
                        found |= {(module, alias.name) for alias in aliases}
                    case ast.Attribute(ast.Name(owner), name) if f"engine import {owner}".encode() in source:
                        found.add((owner, name))
    return found


def _about_the_engine():
    """The sections that name one of its packages, and the whole of a page whose opening does."""
    for page in _PAGES:
        opening, *_ = sections = page.read_text(encoding="utf-8").split("\n## ")
        yield from (text for text in sections if any(name in opening + text for name in PACKAGES))
