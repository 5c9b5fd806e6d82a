"""What features above this one can say about an event."""

from sqlalchemy import ColumnElement

LISTED_LAST: list[ColumnElement[bool]] = []
"""Each picks out events that go below the others in every list."""
