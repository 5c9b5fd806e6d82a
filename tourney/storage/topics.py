"""What a page can follow."""

EVENTS = "events"
"""The list of events."""
RESULTS = "rooms:results"
"""The results of rooms that can count for a ladder."""


def event_topic(event_id: str) -> str:
    """Anything about an event except play inside a match."""
    return f"event:{event_id}"


def play_topic(event_id: str) -> str:
    """Any log entry in any of an event's matches."""
    return f"play:{event_id}"


def match_topic(match_id: str) -> str:
    """One match's log."""
    return f"match:{match_id}"
