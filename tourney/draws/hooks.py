"""Where the features above this one add their part. Each appends to a list when it is imported."""

from collections.abc import Callable, Mapping
from datetime import datetime

from tourney.events.tables import Event
from tourney.transaction import Tx

EXPECTED_STARTS: list[Callable[[Tx, Event], Mapping[str, datetime]]] = []
"""When each of an event's matches should start, by id."""
