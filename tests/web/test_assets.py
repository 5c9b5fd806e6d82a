import posixpath
import re

from tourney.web.assets import assets


def test_every_module_that_a_script_imports_is_served():
    imported = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
        for name, asset in assets().items()
        for path in re.findall(r'^import [^"]*"(\.[^"]+)"', asset.body.decode(errors="ignore"), re.MULTILINE)
    }

    assert any(name.startswith("vendor/") for name in imported)
    assert not imported - assets().keys(), (
        "To fetch libraries: python -m hatchling build --hooks-only -t wheel"
    )


def test_no_style_sheet_uses_what_the_oldest_browsers_would_drop():
    too_new = re.compile(
        rb":is\(|:where\(|:not\([^()]*,|@container|@layer|\dcq[a-z]|[{;] (translate|rotate|scale):"
    )
    sheets = {name: asset.body for name, asset in assets().items() if name.endswith(".css")}

    assert [name for name, body in sheets.items() if too_new.search(body)] == []
