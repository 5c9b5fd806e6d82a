"""Running service functions in transactions, off the event loop."""

import asyncio
import contextvars
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import event
from sqlalchemy.exc import DatabaseError, DataError, DBAPIError, InterfaceError, OperationalError

from engine.refusals import Impossible, Refusal
from engine.words import _
from tourney.settings import Now, system_clock
from tourney.storage.connections import POSTGRES_WRITERS, READERS, connect, keep_private
from tourney.storage.migrate import migrate
from tourney.storage.priority import RightOfWay
from tourney.storage.snapshots import keep_snapshot
from tourney.storage.transaction import Tx
from tourney.text.refusals import Unavailable

P = ParamSpec("P")
T = TypeVar("T")
A = TypeVar("A")

_MOST_TOGETHER = 64
_VIEWERS = 2

log = logging.getLogger(__name__)


class Database:
    """Opening one creates and migrates it."""

    def __init__(self, database: str, clock: Now = system_clock) -> None:
        self.clock = clock
        self.engine, self._reader = connect(database)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self.after_commit: list[Callable[[dict[str, int]], None]] = []
        """Each is told the new versions of what a commit touched, on the writing thread."""
        self.before_commit: list[Callable[[Tx, Iterable[str]], None]] = []
        """Each is told the topics that a transaction has touched, and may still refuse it."""
        # SQLite has one writer. Queueing for one thread is fair; several threads waiting on its lock are not.
        self._writers = ThreadPoolExecutor(1 if self.is_sqlite else POSTGRES_WRITERS, "write")
        self._readers = ThreadPoolExecutor(READERS, "read")
        self._checkers = ThreadPoolExecutor(1 if self.is_sqlite else READERS, "check")
        self._viewers = ThreadPoolExecutor(_VIEWERS, "view")
        self._to_view: list[Callable[[], None]] = []
        self.way = RightOfWay()
        event.listen(self._reader, "before_cursor_execute", self.way.give)
        self._waiting: defaultdict[object, SimpleQueue[Any]] = defaultdict(SimpleQueue)
        kept: list[Path] = []
        try:
            migrate(self.engine, lambda: kept.append(keep_snapshot(database, "upgrade", clock())))
        except DBAPIError as error:
            self.close()
            where = self.engine.url.database if self.is_sqlite else self.engine.url.render_as_string()
            message = _("Cannot open the database %(where)s: %(why)s", where=where, why=_cause(error))
            raise Unavailable(message) from error
        except Refusal:
            self.close()
            raise
        if kept:
            log.warning(_("The database was upgraded. Its backup from before is %(file)s", file=kept[0]))
        if self.is_sqlite:
            keep_private(
                *(Path(f"{self.engine.url.database}{end}") for end in ("", "-wal", "-shm", "-backups"))
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._writers.shutdown()
        self._readers.shutdown()
        self._checkers.shutdown()
        self._viewers.shutdown(cancel_futures=True)
        self._reader.dispose()
        self.engine.dispose()

    @contextmanager
    def writing(self) -> Iterator[Tx]:
        with _explained(), Tx(self.engine, self.clock()) as tx, tx.begin():
            yield tx
            versions = tx.publish()
            for check in self.before_commit:
                check(tx, versions)
        for listener in self.after_commit:
            listener(versions)

    @contextmanager
    def previewing(self) -> Iterator[Tx]:
        """What is written here is thrown away."""
        with _explained(), Tx(self.engine, self.clock()) as tx:
            yield tx

    @contextmanager
    def reading(self) -> Iterator[Tx]:
        with _explained(), Tx(self._reader, self.clock(), is_reading=True) as tx:
            yield tx

    async def write(self, command: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kw: P.kwargs) -> T:
        """Run a command whole or not at all. It is on disk when this returns."""

        def run() -> T:
            with self.writing() as tx:
                return command(tx, *args, **kw)

        with self.way.taken():
            return await _on(self._writers, run)

    async def preview(self, command: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kw: P.kwargs) -> T:
        """Answer as the command would, and store nothing."""

        def run() -> T:
            with self.previewing() as tx:
                return command(tx, *args, **kw)

        with self.way.taken():
            return await _on(self._writers, run)

    async def write_together(self, command: Callable[[Tx, list[A]], list[T]], item: A) -> T:
        """Run a command once for every item that is waiting when a writer comes free, in one commit."""
        return await self._together(self._writers, self.writing, command, item)

    async def read(self, query: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kw: P.kwargs) -> T:
        """Before each statement it waits for any write, check or first read."""
        return await _on(self._readers, lambda: self._read_patiently(lambda tx: query(tx, *args, **kw)))

    async def read_for_viewers(self, query: Callable[[Tx], T]) -> T:
        """Like `read`, on threads of their own. The latest goes first, as the earliest may have left."""
        outcome: Future[T] = Future()
        context = contextvars.copy_context()

        def run() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(context.run(self._read_patiently, query))
                except Exception as error:
                    outcome.set_exception(error)

        self._to_view.append(run)
        self._viewers.submit(lambda: self._to_view.pop()())
        return await asyncio.wrap_future(outcome)

    async def read_first(self, query: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kw: P.kwargs) -> T:
        """For a small read that an umpire waits for."""

        def run() -> T:
            with self.reading() as tx:
                return query(tx, *args, **kw)

        with self.way.taken():
            return await _on(self._checkers, run)

    def _read_patiently(self, query: Callable[[Tx], T]) -> T:
        self.way.begin_a_patient_job()
        with self.reading() as tx:
            return query(tx)

    async def check(self, query: Callable[[Tx], object]) -> None:
        """A quick check that may refuse. On threads of its own, it never queues behind a large page."""
        check = (contextvars.copy_context(), query)
        if error := await self._together(self._checkers, self.reading, _check_each, check):
            raise error

    async def _together(
        self,
        threads: ThreadPoolExecutor,
        transaction: Callable[[], AbstractContextManager[Tx]],
        work: Callable[[Tx, list[A]], list[T]],
        item: A,
    ) -> T:
        """Nothing waits to be joined: a batch is only as large as the queue has grown."""
        waiting = self._waiting[work]
        outcome: Future[T] = Future()
        waiting.put((item, outcome))

        def run() -> None:
            batch: dict[Future[T], A] = {}
            with suppress(Empty):
                while len(batch) < _MOST_TOGETHER:
                    queued, future = waiting.get_nowait()
                    if future.set_running_or_notify_cancel():
                        batch[future] = queued
            if not batch:
                return
            try:
                with transaction() as tx:
                    results = work(tx, list(batch.values()))
            except Exception as error:
                for future in batch:
                    future.set_exception(error)
            else:
                for future, result in zip(batch, results, strict=True):
                    future.set_result(result)

        threads.submit(contextvars.copy_context().run, run)
        with self.way.taken():
            return await asyncio.wrap_future(outcome)


def _check_each(
    tx: Tx, checks: list[tuple[contextvars.Context, Callable[[Tx], object]]]
) -> list[Exception | None]:
    """One asker's failure is theirs alone."""
    errors: list[Exception | None] = []
    for context, query in checks:
        try:
            with _explained():
                context.run(query, tx)
        except Exception as error:
            errors.append(error)
            tx.rollback()
        else:
            errors.append(None)
    return errors


async def _on(threads: ThreadPoolExecutor, run: Callable[[], T]) -> T:
    # The context carries the reader's language.
    return await asyncio.get_running_loop().run_in_executor(threads, contextvars.copy_context().run, run)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise Impossible(_("A value is too large, or holds a character that cannot be stored.")) from error
    except DBAPIError as error:
        if not isinstance(error, OperationalError | InterfaceError) and type(error) is not DatabaseError:
            raise
        log.error("The database failed: %s", _cause(error))
        message = _(
            "The database failed (%(why)s). Check it and its disk space, then try again.", why=_cause(error)
        )
        raise Unavailable(message) from error


def _cause(error: DBAPIError) -> str:
    return str(error.orig).strip().partition("\n")[0]
