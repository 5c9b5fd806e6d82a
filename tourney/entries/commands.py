"""`tourney entries`: what importing a sheet would do."""

from collections.abc import Iterable
from typing import BinaryIO

import click
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from engine.refusals import Impossible
from engine.words import _
from tourney.entries.sheets import (
    MOST_BYTES,
    ColumnChoice,
    ColumnRole,
    Reading,
    SheetEntry,
    SheetOptions,
    read_sheet,
)


@click.group()
def entries() -> None:
    """Work with entry lists."""


@entries.command()
@click.argument("file", type=click.File("rb"))
@click.option("--team-size", type=int, help="Players in an entry. Worked out from the sheet if left out.")
@click.option("--tab", help="The workbook's tab to read.")
@click.option("--header-row", type=int, help="The row that names the columns; 0 if there is none.")
@click.option("--column", "columns", multiple=True, help="How to read a column, as 3=club or 5=phone:2.")
@click.option("--encoding", help="The encoding of a text file, such as cp1252.")
@click.option("--region", default="IN", show_default=True, help="The country of local phone numbers.")
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
def check(
    file: BinaryIO,
    team_size: int | None,
    tab: str | None,
    header_row: int | None,
    columns: tuple[str, ...],
    encoding: str | None,
    region: str,
    as_json: bool,
) -> None:
    """Show what importing FILE would do. It may be CSV, TSV, XLSX, XLS, ODS or text; - is standard input."""
    options = SheetOptions(team_size, tab, header_row, dict(map(_choice, columns)), encoding, region.upper())
    reading = read_sheet(file.read(MOST_BYTES + 1), options)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(reading)))
    else:
        _show(reading)


def _choice(text: str) -> tuple[int, ColumnChoice]:
    number, _equals, meaning = text.partition("=")
    role, _colon, player = meaning.partition(":")
    try:
        return int(number), ColumnChoice(ColumnRole(role), int(player) if player else None)
    except ValueError as error:
        raise Impossible(
            _(
                "“%(text)s” does not say how to read a column. Write its number, =, and one of: %(roles)s.",
                text=text,
                roles=", ".join(ColumnRole),
            )
        ) from error


def _show(reading: Reading) -> None:
    console = Console(highlight=False, markup=False, emoji=False)

    def table(title: str, style: str, headers: list[str], rows: Iterable[Iterable[object]]) -> None:
        lines = [[str(cell or "") for cell in row] for row in rows]
        used = [place for place in range(len(headers)) if any(line[place] for line in lines)]
        if not used:
            return
        grid = Table(title=title, title_justify="left", title_style=f"bold {style}", border_style="dim")
        for place in used:
            grid.add_column(headers[place], overflow="fold")
        for line in lines:
            grid.add_row(*(Text(line[place]) for place in used))
        with console.capture() as captured:
            console.print(grid)
        # An old console cannot show every script, and that is no reason to stop.
        click.echo(captured.get().encode(console.encoding, "replace").decode(console.encoding))

    table(
        _("Columns"),
        "",
        ["", _("Header"), _("Read as"), _("Why")],
        ((column.letter, column.header, column.meaning, column.why) for column in reading.columns),
    )
    table(
        _("Entries"),
        "green",
        [_("Rows"), _("Team"), _("Players"), _("Category"), _("Club"), _("Seed"), _("Payment claimed")],
        map(_line, reading.entries),
    )
    for title, style, remarks in (
        (_("Held"), "red", reading.held),
        (_("Warnings"), "yellow", reading.warnings),
        (_("Ignored"), "", reading.ignored),
    ):
        table(title, style, [_("Row"), _("Reason")], ((remark.row, remark.reason) for remark in remarks))
    table(_("Notes"), "", [_("About the whole sheet")], ([note] for note in reading.notes))
    click.echo(
        _(
            "Entries to import: %(entries)s. Rows held: %(held)s. Rows ignored: %(ignored)s.",
            entries=len(reading.entries),
            held=len({remark.row for remark in reading.held}),
            ignored=len(reading.ignored),
        )
    )


def _line(entry: SheetEntry) -> tuple[object, ...]:
    players = "\n".join(" ".join(filter(None, (one.name, one.id, one.phone))) for one in entry.players)
    paid = entry.amount or (_("Paid") if entry.says_paid else None)
    payment = " ".join(str(part) for part in (paid, entry.method, entry.payment_ref) if part)
    rows = ", ".join(map(str, entry.rows))
    return rows, entry.name, players, entry.category_name, entry.club, entry.seed, payment
