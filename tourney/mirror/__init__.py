"""A live, read-only copy of an event on a hosted server, which can take the event over."""
