"""The `backup`, `restore` and `renew` commands."""

from pathlib import Path

import click
from sqlalchemy import func, select

from engine.refusals import Impossible
from engine.words import _, ngettext
from tourney.access.tables import Organization
from tourney.backups.folder import first_organization_id, is_backup_of
from tourney.backups.renewal import renew_everything
from tourney.backups.restoring import restore_while_stopped
from tourney.events.tables import Event
from tourney.settings import database_option, system_clock
from tourney.storage.connections import check_exists, is_file
from tourney.storage.database import Database
from tourney.storage.snapshots import write_snapshot
from tourney.text.terminal import showing_progress
from tourney.web.actor import Actor


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Replace FILE, whatever it is.")
@database_option
def backup(file: Path, replace: bool, database: str) -> None:
    """Save everything to FILE. It is safe while a server is running."""
    check_exists(database)
    if is_file(database) and file.exists() and file.samefile(Path(database).expanduser()):
        raise Impossible(_("That is the database itself. Give the backup another name."))
    with Database(database) as db, db.reading() as tx:
        events, first = tx.scalar(select(func.count(Event.id))) or 0, first_organization_id(tx)
    # An empty file holds nothing to lose, and scripts make one to reserve a name.
    if file.exists() and file.stat().st_size and not replace and not is_backup_of(file, database, first):
        message = _(
            "%(file)s is not a backup of this database. Give another name, or add --replace.", file=file
        )
        raise Impossible(message)
    with showing_progress():
        write_snapshot(database, file.absolute())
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
    with showing_progress():
        done = restore_while_stopped(database, file, system_clock())
    click.echo(_("Restored %(file)s. What it replaced is in %(kept)s.", file=file, kept=done.kept))
    if done.is_blind:
        click.echo(done.warning + " " + _("To renew every link and token, run “tourney renew”."))


@click.command()
@database_option
def renew(database: str) -> None:
    """Replace every slip and private link, and end every token, invitation and sign-in."""
    check_exists(database)
    with Database(database) as db, db.writing() as tx:
        for id in tx.scalars(select(Organization.id).order_by(Organization.id)).all():
            renew_everything(tx, Actor(organization_id=id))
    click.echo(_("Every link and token is renewed. Print the slips and the private links again."))
