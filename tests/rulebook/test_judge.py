import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tourney.cli import main

CASES = Path(__file__).parents[1] / "cases" / "rulings.jsonl"
MISS = '{"rules": "icf", "position": {"left": [5, 5]}, "stroke": {}}'


def judge(*arguments, lines=None):
    result = CliRunner().invoke(main, ["judge", *arguments], input=lines, catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_every_shared_case_gets_its_ruling():
    status, answers = judge(str(CASES))

    assert status == 0
    for line, answer in zip(CASES.read_text(encoding="utf-8").splitlines(), answers, strict=True):
        case = json.loads(line)
        [(kind, expected)] = case["expect"].items()
        assert set(answer) == {kind, "cited", "text"}, case["about"]
        got = answer[kind] if kind == "end" else {key: answer[kind][key] for key in expected}
        assert got == expected, case["about"]


def test_the_position_comes_back_filled_in_and_can_be_sent_again():
    _, [first] = judge(lines=MISS)
    _, [second] = judge(lines=json.dumps({"rules": "icf", "position": first["position"], "stroke": {}}))

    assert second["position"] == {
        "left": [5, 5],
        "queen": "board",
        "seat": 0,
        "seats": 2,
        "owed": [0, 0],
        "score": [0, 0],
        "opened": [True, True],
        "strokes": 2,
        "taken": [[0, 0], [0, 0]],
    }


BAD_LINES = {
    "not JSON": b"pocketed: 1",
    "cut short": MISS[:30].encode(),
    "not an object": b"[1, 2]",
    "not UTF-8": b'{"rules": "\xe9"}',
    "half a character": b'{"rules": "\\ud800"}',
    "nested without end": b'{"x": ' + b"[" * 100_000,
    "too long": b'{"x": "' + b"y" * 3_000_000 + b'"}',
    "unknown rules": MISS.replace("icf", "pool").encode(),
    "no position": b'{"rules": "icf"}',
    "no men": MISS.replace("[5, 5]", "[]").encode(),
    "a huge count": MISS.replace("[5, 5]", f"[5, {10**40}]").encode(),
    "an endless count": MISS.replace("[5, 5]", f"[5, {'9' * 5000}]").encode(),
    "a huge table": MISS.replace("[5, 5]", f'[5, 5], "seats": {10**18}').encode(),
    "a count as text": MISS.replace("[5, 5]", '["5", 5]').encode(),
    "too many pocketed": MISS.replace("{}", '{"pocketed": [6, 0]}').encode(),
    "an unknown option": MISS.replace('"stroke"', '"options": {"x": 1}, "stroke"').encode(),
    "a huge option": MISS.replace('"stroke"', '"options": {"queen_points": 1e300}, "stroke"').encode(),
}


@pytest.mark.parametrize("line", BAD_LINES.values(), ids=BAD_LINES)
def test_a_bad_line_is_answered_with_an_error_and_the_rest_are_judged(line):
    status, answers = judge(lines=b"\n".join([MISS.encode(), line, MISS.encode()]))

    assert status == 1
    assert [list(answer) == ["error"] for answer in answers] == [False, True, False]
    assert len(answers[1]["error"]) < 300


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_from_windows_and_blank_lines_are_read(encoding):
    status, answers = judge(lines=f"{MISS}\r\n\r\n  \r\n{MISS}\r\n".encode(encoding))

    assert (status, len(answers)) == (0, 2)


def test_a_missing_file_is_a_plain_mistake(tmp_path):
    assert judge(str(tmp_path / "none.jsonl")) == (2, [])


def test_each_line_is_answered_before_the_next_is_sent():
    command = [sys.executable, "-m", "tourney", "judge"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=CASES.parents[2]
    ) as process:
        process.stdin.write(MISS.encode() + b"\n")
        process.stdin.flush()

        assert json.loads(process.stdout.readline())["position"]["seat"] == 1
