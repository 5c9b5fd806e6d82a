"""Commands for getting in without a browser."""

import click

from engine.words import _
from tourney.access.actors import first_organization, issue_token
from tourney.db import Database
from tourney.settings import database_option


@click.command()
@database_option
def token(database: str) -> None:
    """Print a new API token for the first organization."""
    with Database(database) as db, db.writing() as tx:
        _token, secret = issue_token(tx, first_organization(tx).id, _("Command-line token"))
    click.echo(secret)
