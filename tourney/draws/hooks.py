"""Where the features above this one add their part. Each appends to a list when it is imported."""

from collections.abc import Callable, Mapping
from datetime import datetime

from tourney.access.actors import Actor
from tourney.events.tables import Event
from tourney.matches.tables import Match
from tourney.transaction import Tx

AFTER_RUBBER: list[Callable[[Tx, Match, Actor], None]] = []
"""Given a rubber that was corrected, once its tie's result and the draw agree with it."""

EXPECTED_STARTS: list[Callable[[Tx, Event], Mapping[str, datetime]]] = []
"""When each of an event's matches should start, by id."""
