"""The `serve` command."""

import contextlib
import logging

import click

from tourney.access.commands import public_url_option
from tourney.accounts.welcome import welcome
from tourney.server import Server, listen
from tourney.settings import Settings, database_option


@click.command()
@database_option
@click.option("--host", default="0.0.0.0", show_default=True, help="The interface to listen on.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one."
)
@public_url_option
def serve(database: str, host: str, port: int, public_url: str | None) -> None:
    """Run the service."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with listen(host, port) as listener:
        settings = Settings(
            database=database, host=host, port=listener.getsockname()[1], public_url=public_url
        )
        server = Server(settings)
        click.echo(welcome(server.site))
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])
