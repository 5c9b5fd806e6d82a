import doctest
from pathlib import Path

from engine.rules import RULE_SETS

MANUAL = Path(__file__).parents[3] / "docs" / "rules.md"


def test_the_manuals_example_runs():
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")

    assert result.attempted and not result.failed


def test_the_manual_lists_every_option():
    text = MANUAL.read_text(encoding="utf-8")
    keys = {option.key for rules in RULE_SETS.values() for option in rules.describe_options()}

    assert {key for key in keys if f"`{key}`" not in text} == set()
