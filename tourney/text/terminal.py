"""What a command shows while it works."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TimeElapsedColumn

from engine.words import _


@contextmanager
def showing_progress() -> Iterator[Callable[[int, int], None]]:
    """Show the time passing, and give a function to tell how many are done, of how many.

    A log or a pipe gets only the counts, a line for each.
    """
    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), TimeElapsedColumn(), "{task.fields[count]}")
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    task = bar.add_task(_("Working"), total=None, count="")

    def tell(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total, count=f"{done} / {total}")

    if console.is_interactive:
        with bar:
            yield tell
    else:
        yield lambda done, total: console.out(f"{done} / {total}", highlight=False)
