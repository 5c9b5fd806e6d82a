"""Bringing a sheet's entries into an event."""
