"""What some tests need from the machine. Without it they skip, except in CI, where they fail."""

import os
import shutil
import subprocess
from functools import cache

import pytest


def missing(reason):
    """End a test that cannot run on this machine."""
    if os.environ.get("CI"):
        pytest.fail(f"{reason} CI must not skip this test.", pytrace=False)
    pytest.skip(reason)


def need_pango():
    if not _has_pango():
        missing("Pango is not installed (Debian: libpango-1.0-0, libpangoft2-1.0-0, libharfbuzz-subset0).")


def need_noto():
    if not _has_noto():
        missing("The Noto fonts are not installed (Debian: fonts-noto-core).")


@cache
def _has_pango():
    try:
        import weasyprint  # noqa: F401
    except OSError:
        return False
    return True


@cache
def _has_noto():
    lister = shutil.which("fc-list")
    if lister is None:
        return False
    families = subprocess.run([lister, ":", "family"], capture_output=True, check=False).stdout
    return all(family in families for family in (b"Noto Sans Devanagari", b"Noto Sans Arabic"))
