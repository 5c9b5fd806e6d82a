"""A rehearsal is newer than its event, but a participant must find the real one first."""

from sqlalchemy import select

from tourney.events import hooks as events
from tourney.events.tables import Event
from tourney.rehearsal.tables import Rehearsal

events.LISTED_LAST.append(Event.id.in_(select(Rehearsal.event_id)))
