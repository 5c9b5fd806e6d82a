import doctest
from pathlib import Path

from engine.match.gates import KINDS

PAGE = Path(__file__).parents[3] / "docs" / "library.md"


def test_the_documented_examples_run():
    outcome = doctest.testfile(
        str(PAGE), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )

    assert outcome.attempted and not outcome.failed


def test_every_entry_is_documented():
    text = PAGE.read_text(encoding="utf-8")

    assert [kind for kind in KINDS if f"`{kind}`" not in text] == []
