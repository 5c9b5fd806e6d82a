"""The former home of `grace_ends`."""

from tourney.floor.calls import grace_ends

__all__ = ["grace_ends"]
