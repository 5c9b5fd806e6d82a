"""The `serve` command."""

import gc
import logging
import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from engine.words import _
from tourney.access.commands import public_url_option
from tourney.access.welcome import welcome
from tourney.app import make_server
from tourney.backups.folder import roll
from tourney.settings import Settings, database_option, system_clock
from tourney.web.assets import assets
from tourney.web.serving import windows
from tourney.web.serving.server import Server, listen
from tourney.web.templates import environment

_MOST_FILES_ON_A_MAC = 10_240


@click.command()
@database_option
@click.option("--host", default="0.0.0.0", show_default=True, help="The interface to listen on.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one."
)
@public_url_option
@click.option(
    "--demo", is_flag=True, help="Show an event in full swing, in a database that is then thrown away."
)
@click.option("--no-play", is_flag=True, help="Switch casual play on the simulated table off.")
def serve(database: str, host: str, port: int, public_url: str | None, demo: bool, no_play: bool) -> None:
    """Run the service."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # uvicorn raises the signal again once it has shut down, which would skip the tidying up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as held:
        listener = held.enter_context(listen(host, port))
        event_id = None
        if demo:
            folder = held.enter_context(
                TemporaryDirectory(prefix="tourney-demo-", ignore_cleanup_errors=True)
            )
            database = str(Path(folder) / "demo.db")
            event_id = _prepare_demo(database)
        # Read now, in case another version is installed while this one runs.
        environment()
        assets()
        port = listener.getsockname()[1]
        server = make_server(
            Settings(database=database, host=host, port=port, public_url=public_url, play=not no_play)
        )
        click.echo(welcome(server.site, event_id))
        _stop_with_the_terminal(server)
        _make_room_for_a_hall()
        try:
            server.run([listener])
        finally:
            if not demo:
                _back_up(database)


def _make_room_for_a_hall() -> None:
    # A collection stops every pad. The young ones are small, and full ones come minutes apart.
    gc.set_threshold(700, 2, 1800)
    # A pad's thread waits this long after each statement while another is busy. Python's own is 5 ms.
    sys.setswitchinterval(0.0005)
    if sys.platform != "win32":
        import resource

        # Each phone holds two connections, and a shell usually allows 256 or 1,024 in all.
        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_FILES_ON_A_MAC if sys.platform == "darwin" else most
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def _stop_with_the_terminal(server: Server) -> None:
    if sys.platform == "win32":
        windows.when_console_closes(server.stop_now)
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As nohup leaves it.
        signal.signal(signal.SIGHUP, lambda *_signal: server.stop_now())


def _back_up(database: str) -> None:
    for impatient in (signal.SIGINT, signal.SIGTERM):
        signal.signal(impatient, signal.SIG_IGN)
    roll(database, system_clock())


def _prepare_demo(database: str) -> str:
    click.echo(_("Preparing the demo…"))
    from tourney.demo import prepare

    return prepare(database, system_clock())
