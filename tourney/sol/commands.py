"""`tourney import`."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import click

from engine.words import _, listed
from tourney.access.actors import first_organization
from tourney.backups.event_files import import_event
from tourney.settings import database_option
from tourney.sol.importing import import_sol
from tourney.sol.reading import MOST_BYTES, SQLITE, read_file
from tourney.storage.database import Database
from tourney.text.terminal import showing_progress
from tourney.web.actor import Actor


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--replace", is_flag=True, help="Put an event file in place of this database's copy of its event."
)
@database_option
def import_file(file: Path, replace: bool, database: str) -> None:
    """Import an event file, or a file or backup of SoL's, into the first organization."""
    with showing_progress() as progress:
        report = _import(file, replace, database, progress)
    click.echo("\n".join(report))


def _import(file: Path, replace: bool, database: str, progress: Callable[[int, int], None]) -> list[str]:
    with file.open("rb") as opened:
        data = opened.read(MOST_BYTES + 1)
    from_sol = None if data.startswith(SQLITE) else read_file(data)
    with Database(database) as db:
        with db.writing() as tx:
            by = Actor(organization_id=first_organization(tx).id, is_owner=True)
            if from_sol is None:
                return [_("Imported %(name)s.", name=import_event(tx, database, file, replace, by).name)]
        view = asyncio.run(import_sol(db, from_sol, by, progress))
    counts = {name: getattr(view, name) for name in ("events", "updated", "already", "players", "seasons")}
    summary = _(
        "Events added: %(events)s, brought further on: %(updated)s, already here: %(already)s. "
        "New players: %(players)s. New seasons: %(seasons)s.",
        **counts,
    )
    report = [summary, *view.notes]
    if view.doubtful:
        report.append(
            _("These may be here twice. Merge them under Players: %(names)s.", names=listed(view.doubtful))
        )
    return report
