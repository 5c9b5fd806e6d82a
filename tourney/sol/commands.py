"""`tourney import`."""

import asyncio
from pathlib import Path

import click

from engine.words import _, listed
from tourney.access.actors import first_organization
from tourney.backups.event_files import import_event
from tourney.settings import database_option
from tourney.sol.importing import import_sol
from tourney.sol.reading import MOST_BYTES, read_file
from tourney.storage.database import Database
from tourney.web.actor import Actor

_SQLITE = b"SQLite format 3"


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--replace", is_flag=True, help="Put an event file in place of this database's copy of its event."
)
@database_option
def import_file(file: Path, replace: bool, database: str) -> None:
    """Import an event file, or a file or backup of SoL's, into the first organization."""
    with file.open("rb") as opened:
        data = opened.read(MOST_BYTES + 1)
    from_sol = None if data.startswith(_SQLITE) else read_file(data)
    with Database(database) as db:
        with db.writing() as tx:
            by = Actor(organization_id=first_organization(tx).id, is_owner=True)
            if from_sol is None:
                click.echo(_("Imported %(name)s.", name=import_event(tx, database, file, replace, by).name))
                return
        view = asyncio.run(
            import_sol(db, from_sol, by, lambda done, total: click.echo(f"{done} / {total}", err=True))
        )
    counts = {name: getattr(view, name) for name in ("events", "updated", "already", "players", "seasons")}
    click.echo(
        _(
            "Events added: %(events)s, brought further on: %(updated)s, already here: %(already)s. "
            "New players: %(players)s. New seasons: %(seasons)s.",
            **counts,
        )
    )
    for note in view.notes:
        click.echo(note)
    if view.doubtful:
        click.echo(
            _("These may be here twice. Merge them under Players: %(names)s.", names=listed(view.doubtful))
        )
