"""Drawing stages and rounds, and changing a published draw."""
