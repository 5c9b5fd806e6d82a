"""The `backup` and `restore` commands."""

from pathlib import Path

import click
from sqlalchemy import func, select

from engine.refusals import Impossible
from engine.words import _, ngettext
from tourney.backups.restoring import restore_while_stopped
from tourney.events.tables import Event
from tourney.settings import database_option, system_clock
from tourney.storage.connections import is_file
from tourney.storage.database import Database
from tourney.storage.snapshots import write_snapshot


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@database_option
def backup(file: Path, database: str) -> None:
    """Save everything to FILE. It is safe while a server is running."""
    if is_file(database) and file.resolve() == Path(database).expanduser().resolve():
        raise Impossible(_("That is the database itself. Give the backup another name."))
    with Database(database) as db, db.reading() as tx:
        events = tx.scalar(select(func.count(Event.id))) or 0
    write_snapshot(database, file.absolute())
    # The count shows up a mistyped --database, which is made empty and then saved.
    click.echo(
        ngettext(
            "Saved %(file)s, with %(num)s event.", "Saved %(file)s, with %(num)s events.", events, file=file
        )
    )


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@database_option
def restore(file: Path, database: str) -> None:
    """Replace everything with the backup in FILE. What is replaced is kept."""
    kept = restore_while_stopped(database, file, system_clock())
    click.echo(_("Restored %(file)s. What it replaced is in %(kept)s.", file=file, kept=kept))
