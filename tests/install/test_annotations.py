import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]


def hidden_types(source):
    """Python 3.14 reads annotations late, and by then a class's own field hides a type of the same name."""
    for kind in ast.walk(ast.parse(source)):
        if isinstance(kind, ast.ClassDef):
            fields = [line for line in kind.body if isinstance(line, ast.AnnAssign)]
            used = {
                one.id for field in fields for one in ast.walk(field.annotation) if isinstance(one, ast.Name)
            }
            yield from (f"{kind.name}.{field.target.id}" for field in fields if field.target.id in used)


def test_a_field_named_after_its_type_is_found():
    assert [*hidden_types("class Day(Struct):\n    date: date | None")] == ["Day.date"]


def test_no_field_hides_a_type_that_its_class_uses():
    files = [file for package in ("engine", "tourney") for file in (ROOT / package).rglob("*.py")]

    assert [name for file in files for name in hidden_types(file.read_text(encoding="utf-8"))] == []
