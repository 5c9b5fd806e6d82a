"""`tourney judge`: rulings for programs, one JSON object a line in and out."""

import codecs
import json
from collections.abc import Iterator
from typing import BinaryIO

import click
import msgspec

from engine.refusals import Impossible, Refusal
from engine.words import _
from tourney.rulebook.questions import StrokeQuestion, answer

LONGEST_LINE = 1 << 20


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
def judge(file: BinaryIO) -> None:
    """Rule on strokes, one JSON object a line in and out.

    Reads FILE, or standard input. A line that cannot be judged is answered with "error", and the exit
    status is then 1.

    \b
    {"rules": "icf", "position": {"left": [1, 5]}, "stroke": {"pocketed": [1, 0], "queen": true}}
    """
    failed = False
    for line in _lines(file):
        try:
            told = msgspec.to_builtins(answer(_question(line)))
        except Refusal as refusal:
            told, failed = {"error": refusal.message}, True
        # Escaped to ASCII, so that no console's code page can garble it.
        click.echo(json.dumps(told))
    if failed:
        raise SystemExit(1)


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """Each line that is not blank. Of one that is too long, only enough to tell."""
    while line := file.readline(LONGEST_LINE + 1):
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            # Windows PowerShell writes its files this way.
            text = (line + file.read()).decode("utf-16", "replace")
            yield from (part.encode() for part in text.split("\n") if part.strip())
        elif len(line) > LONGEST_LINE:
            yield line
            while line and not line.endswith(b"\n"):
                line = file.readline(LONGEST_LINE)
        elif (line := line.removeprefix(codecs.BOM_UTF8)).strip():
            yield line


def _question(line: bytes) -> StrokeQuestion:
    if len(line) > LONGEST_LINE:
        raise Impossible(_("This line is longer than a megabyte. Put each stroke on a line of its own."))
    try:
        return msgspec.json.decode(line.decode(), type=StrokeQuestion)
    except UnicodeError:
        raise Impossible(_("This line is not UTF-8 text. Save the file as UTF-8.")) from None
    except msgspec.ValidationError as error:
        raise Impossible(
            _("This line does not describe a stroke: %(fault)s.", fault=str(error)[:200])
        ) from None
    except (msgspec.DecodeError, RecursionError):
        raise Impossible(_("This line is not JSON. Put one whole object on each line.")) from None
