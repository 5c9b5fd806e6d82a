"""What a server is told when it starts."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import click
from platformdirs import user_data_path

Now = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


def data_folder() -> Path:
    return user_data_path("carrom-tourney", appauthor=False)


def shipped(folder: str) -> Path:
    """Find `alembic` or `templates`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


@dataclass(frozen=True, kw_only=True)
class Settings:
    database: str
    """A file path or a PostgreSQL URL."""
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    play: bool = True
    """Whether anyone may open a room on the simulated table."""
    clock: Now = system_clock


database_option = click.option(
    "--database",
    envvar="TOURNEY_DATABASE",
    default=lambda: str(data_folder() / "tourney.db"),
    metavar="FILE_OR_URL",
    help="A file path or a PostgreSQL URL. The default is a file in your data folder.",
)
