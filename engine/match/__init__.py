"""A match as a log of entries, folded into toss, clock, games and result."""

from engine.match.result import Ending, Result

__all__ = ["Ending", "Result"]
