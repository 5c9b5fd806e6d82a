"""The `backup` and `restore` commands."""

from pathlib import Path

import click

from engine.refusals import Impossible
from engine.words import _
from tourney.backups.restoring import restore_while_stopped
from tourney.db import Database
from tourney.engines import is_file
from tourney.settings import database_option, system_clock
from tourney.snapshots import write_snapshot


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@database_option
def backup(file: Path, database: str) -> None:
    """Save everything to FILE. It is safe while a server is running."""
    if is_file(database) and file.resolve() == Path(database).expanduser().resolve():
        raise Impossible(_("That is the database itself. Give the backup another name."))
    Database(database).close()
    write_snapshot(database, file.absolute())
    click.echo(_("Saved %(file)s.", file=file))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@database_option
def restore(file: Path, database: str) -> None:
    """Replace everything with the backup in FILE. What is replaced is kept."""
    kept = restore_while_stopped(database, file, system_clock())
    click.echo(_("Restored %(file)s. What it replaced is in %(kept)s.", file=file, kept=kept))
