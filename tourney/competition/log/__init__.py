"""The log of each match: taking entries exactly once, and telling what happened."""
