"""The record of who changed what."""

from datetime import timedelta

from sqlalchemy import select

from engine.words import _
from tourney.access.actors import Actor
from tourney.access.tables import HistoryLine
from tourney.languages import unmarked
from tourney.live.topics import event_topic
from tourney.transaction import Tx


def note(tx: Tx, event_id: str, by: Actor, sentence: str, /, **values: str | int) -> None:
    """Put a command on the record, and refresh the event's pages.

    Mark the sentence with `N_`. Keep contact details out of it, since they must be erasable.
    """
    # A microsecond apart, so that the lines of one command keep their order.
    tx.info["notes"] = earlier = tx.info.get("notes", -1) + 1
    at = tx.now + timedelta(microseconds=earlier)
    values = {name: unmarked(value) if isinstance(value, str) else value for name, value in values.items()}
    tx.add(HistoryLine(event_id=event_id, at=at, author=by.name, sentence=sentence, values=values))
    tx.touch(event_topic(event_id))


def history_of(tx: Tx, event_id: str, limit: int | None = None, skip: int = 0) -> list[HistoryLine]:
    """Newest first."""
    query = (
        select(HistoryLine)
        .where(HistoryLine.event_id == event_id)
        .order_by(HistoryLine.at.desc(), HistoryLine.id)
    )
    return list(tx.scalars(query.limit(limit).offset(skip)))


def in_words(line: HistoryLine) -> str:
    return _(line.sentence, **line.values)
