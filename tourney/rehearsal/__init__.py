"""A copy of an event that bots play, so that its screens and paper can be seen before the day."""
