"""The record of who changed what."""

from datetime import timedelta

from sqlalchemy import select

from engine.words import _
from tourney.access.actions import Action
from tourney.access.tables import HistoryLine
from tourney.storage.transaction import Tx, event_topic
from tourney.text.languages import unmarked
from tourney.web.actor import Actor

_PROGRESS = (Action.called, Action.entered_result)


def note(tx: Tx, event_id: str, by: Actor, action: Action, /, **values: str | int) -> None:
    """Put a command on the record, and refresh the event's pages.

    Keep contact details out of the values, since they must be erasable.
    """
    # A microsecond apart, so that the lines of one command keep their order.
    tx.info["notes"] = earlier = tx.info.get("notes", -1) + 1
    at = tx.now + timedelta(microseconds=earlier)
    values = {name: unmarked(value) if isinstance(value, str) else value for name, value in values.items()}
    tx.add(HistoryLine(event_id=event_id, at=at, author=by.name, action=action.name, values=values))
    if action in _PROGRESS:
        tx.touch_progress(event_id)
    else:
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
    return _(Action[line.action].value, **line.values)
