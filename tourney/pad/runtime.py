"""What a tablet downloads to rule by itself: Python for the browser, and our own code and words."""

import asyncio
import gzip
import hashlib
import threading
import zipfile
from collections.abc import AsyncIterator
from functools import cache
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

import engine
import tourney
from tourney.text.languages import compiled_catalog, language
from tourney.web.assets import VENDOR, edition
from tourney.web.urls import url

OUR_MODULES = {
    engine: ("__init__.py", "options.py", "refusals.py", "words.py", "rules/**/*.py", "match/**/*.py"),
    tourney: ("__init__.py", "events/__init__.py", "events/colours.py", "pad/__init__.py", "pad/screen/*.py"),
}
_PIECE, _LONGEST_TURN_SECONDS = 64_000, 30
_TYPES = {".mjs": "text/javascript", ".wasm": "application/wasm", ".json": "application/json"}
_zipping = threading.Lock()


@cache
def _files() -> dict[str, Path]:
    return {path.name: path for name in ("pyodide", "msgspec") for path in (VENDOR / name).glob("*")}


@cache
def python_address() -> str:
    """Of the folder. It stays the same from one version of Tourney to the next, unless Python's does not."""
    mark = hashlib.blake2b(_files()["pyodide-lock.json"].read_bytes(), digest_size=5).hexdigest()
    return url("runtime_file", mark, "x").removesuffix("x")


@cache
def pad_version() -> str:
    """Of the pad's page and scripts, which a browser keeps for a day."""
    return f"{version('carrom-tourney')}-{edition()}"


def bundle_address() -> str:
    return url("rules_bundle", _bundle(language().code)[0], language().code)


def python_file(name: str) -> tuple[bytes, str] | None:
    """Gzipped, and its media type. The first call for each takes a while."""
    if name not in _files():
        return None
    with _zipping:
        return _zipped(name), _TYPES.get(Path(name).suffix, "application/zip")


@cache
def _zipped(name: str) -> bytes:
    return gzip.compress(_files()[name].read_bytes(), 6)


@cache
def _bundle(code: str) -> tuple[str, bytes]:
    files = {"catalog.mo": compiled_catalog(code)}
    for package, patterns in OUR_MODULES.items():
        root = Path(package.__path__[0])
        found = sorted(path for pattern in patterns for path in root.glob(pattern))
        files |= {path.relative_to(root.parent).as_posix(): path.read_bytes() for path in found}
    with zipfile.ZipFile(next(path for path in _files().values() if path.suffix == ".whl")) as wheel:
        files |= {name: wheel.read(name) for name in wheel.namelist() if name.endswith((".py", ".so"))}
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w") as bundle:
        for name, body in files.items():
            bundle.writestr(zipfile.ZipInfo(name), body, zipfile.ZIP_DEFLATED)
    return hashlib.blake2b(archive.getvalue(), digest_size=5).hexdigest(), archive.getvalue()


def bundle(mark: str, code: str) -> bytes | None:
    own, body = _bundle(code)
    return body if mark == own else None


async def in_turn(body: bytes, turns: asyncio.Semaphore) -> AsyncIterator[bytes]:
    """A tablet that has stopped reading keeps its turn only for so long."""
    await turns.acquire()
    is_over = asyncio.Event()

    def give_up_the_turn() -> None:
        if not is_over.is_set():
            is_over.set()
            turns.release()

    timer = asyncio.get_running_loop().call_later(_LONGEST_TURN_SECONDS, give_up_the_turn)
    try:
        for start in range(0, len(body), _PIECE):
            yield body[start : start + _PIECE]
            await asyncio.sleep(0)
    finally:
        timer.cancel()
        give_up_the_turn()
