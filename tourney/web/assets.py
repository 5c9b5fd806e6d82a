"""Static files, at addresses that change with their content so that browsers can keep them for good."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent.parent / "static"
VENDOR = _FOLDER / "vendor"
KEEP_FOR_GOOD = "public, max-age=31536000, immutable"
# Not from `mimetypes`, which on Windows reads the registry and can call a script plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@dataclass(frozen=True)
class Asset:
    body: bytes
    zipped: bytes
    media_type: str


@cache
def assets() -> dict[str, Asset]:
    bodies = {path: path.read_bytes() for path in sorted(_FOLDER.rglob("*")) if path.suffix in _TYPES}
    return {
        path.relative_to(_FOLDER).as_posix(): Asset(body, gzip.compress(body), _TYPES[path.suffix])
        for path, body in bodies.items()
    }


@cache
def edition() -> str:
    """One mark for all the files, so that a module's relative imports are versioned with it."""
    return hashlib.blake2b(b"".join(asset.body for asset in assets().values()), digest_size=5).hexdigest()


def static(name: str) -> str:
    if name not in assets():
        raise LookupError(f"There is no static file {name}")
    return f"/static/{edition()}/{name}"
