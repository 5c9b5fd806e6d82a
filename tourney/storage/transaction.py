"""The transaction that every service function takes as its first argument, and the topics that it touches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import TypeVar

from sqlalchemy import Engine, Select, bindparam, select, text
from sqlalchemy.orm import Session

from engine.words import _
from tourney.storage.columns import Row, Version
from tourney.text.refusals import NotFound

CHANNEL = "tourney"
"""Where PostgreSQL tells every server "topic version" after a commit."""

T = TypeVar("T")
R = TypeVar("R", bound=Row)

_RAISE_VERSION = text(
    "INSERT INTO versions (topic, number) VALUES (:topic, 1) "
    "ON CONFLICT (topic) DO UPDATE SET number = versions.number + 1"
)
_VERSIONS = select(Version.topic, Version.number).where(Version.topic.in_(bindparam("topics")))
_NOTIFY = text("SELECT pg_notify(:channel, :payload)")


class Tx(Session):
    def __init__(self, engine: Engine, now: datetime, *, is_reading: bool = False) -> None:
        super().__init__(engine, expire_on_commit=False)
        self.now = now
        self.is_reading = is_reading
        """It sees one moment of the database, and changes nothing."""
        self._versions: dict[str, int] = {}
        self._touched: set[str] = set()
        self._kept: set[Row] = set()
        """A session forgets a row that nothing refers to, and would read it again each time."""
        self._is_alone = engine.dialect.name == "sqlite"
        """SQLite has one writer, so no row changes under it."""

    def find(self, kind: type[R], id: str) -> R:
        return self._found(self.get(kind, id))

    def lock(self, kind: type[R], id: str) -> R:
        """Read a row afresh and hold it until commit. Lock an event, then a competition, then its matches."""
        self.flush()
        if self._is_alone:
            return self.find(kind, id)
        read = partial(self.get, kind, id, with_for_update={"key_share": True}, populate_existing=True)
        # A row that was deleted and put back while this waited, as by a mirror, shows only to a new query.
        return self._found(read() or read())

    def lock_all(self, query: Select[R], values: Mapping[str, object]) -> Sequence[R]:
        """Like `lock`, for the rows of a query."""
        if not self._is_alone:
            query = query.with_for_update(key_share=True).execution_options(populate_existing=True)
        return self.scalars(query, values).all()

    def has(self, kind: type[Row], **values: object) -> bool:
        return self.scalar(select(kind.id).filter_by(**values).limit(1)) is not None

    def insert(self, row: R) -> R:
        """Add a row now, so that it has its id."""
        self.add(row)
        self.flush()
        return row

    def touch(self, *topics: str) -> None:
        """Say what this transaction changes. Cached pages and viewers of these topics follow the commit."""
        self._touched.update(topics)
        whole = event_topic("")
        self._touched.update(
            details_topic(one.removeprefix(whole)) for one in topics if one.startswith(whole)
        )

    def touch_progress(self, event_id: str) -> None:
        """The event has changed, but only in how its matches stand. Touch those too."""
        self._touched.add(event_topic(event_id))

    def versions(self, topics: Iterable[str]) -> dict[str, int]:
        wanted, known = list(topics), self._versions if self.is_reading else {}
        for batch in batches([topic for topic in wanted if topic not in known]):
            known |= dict.fromkeys(batch, 0)
            known.update((topic, n) for topic, n in self.connection().execute(_VERSIONS, {"topics": batch}))
        return {topic: known[topic] for topic in wanted}

    def publish(self) -> dict[str, int]:
        """Raise the touched versions. These locks come last and in one order, so they cannot deadlock."""
        self.flush()
        if not self._touched:
            return {}
        connection = self.connection()
        connection.execute(_RAISE_VERSION, [{"topic": topic} for topic in sorted(self._touched)])
        versions = self.versions(self._touched)
        if connection.dialect.name == "postgresql":
            notices = [
                {"channel": CHANNEL, "payload": f"{topic} {number}"} for topic, number in versions.items()
            ]
            connection.execute(_NOTIFY, notices)
        return versions

    def _found(self, row: R | None) -> R:
        if row is None:
            raise not_found()
        self._kept.add(row)
        return row


def batches(items: Sequence[T], size: int = 2000) -> Iterator[Sequence[T]]:
    """Databases limit how many values one statement may take."""
    return (items[start : start + size] for start in range(0, len(items), size))


def not_found() -> NotFound:
    return NotFound(_("There is nothing at this address. It may have been removed, or the link is mistyped."))


EVENTS = "events"
"""The list of events."""
RESULTS = "rooms:results"
"""The results of rooms that can count for a ladder."""


def event_topic(event_id: str) -> str:
    """Anything about an event except play inside a match."""
    return f"event:{event_id}"


def details_topic(event_id: str) -> str:
    """Anything about an event except calls, starts and results."""
    return f"details:{event_id}"


def play_topic(event_id: str) -> str:
    """Any log entry in any of an event's matches."""
    return f"play:{event_id}"


def match_topic(match_id: str) -> str:
    """One match's log."""
    return f"match:{match_id}"


def entry_topic(entry_id: str) -> str:
    """One entry's own news: its calls, results, payments and link."""
    return f"entry:{entry_id}"


def events_in(topics: Iterable[str]) -> set[str]:
    return {topic.partition(":")[2] for topic in topics if is_broad(topic)}


def is_play(topic: str) -> bool:
    return topic.startswith(play_topic(""))


def is_broad(topic: str) -> bool:
    """Most of its changes are nothing to any one viewer."""
    return topic.startswith((event_topic(""), play_topic("")))
