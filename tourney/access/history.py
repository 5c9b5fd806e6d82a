"""The record of who changed what."""

from tourney.access.actors import Actor
from tourney.access.tables import Change
from tourney.live.topics import event_topic
from tourney.transaction import Tx


def note(tx: Tx, event_id: str, by: Actor, sentence: str, /, **values: str | int) -> None:
    """Put a command on the record, and refresh the event's pages.

    Mark the sentence with `N_`. Keep contact details out of it, since they must be erasable.
    """
    tx.add(Change(event_id=event_id, at=tx.now, author=by.name, sentence=sentence, values=values))
    tx.touch(event_topic(event_id))
