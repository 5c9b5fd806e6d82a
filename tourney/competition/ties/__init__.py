"""Team ties: line-ups, their rubbers, and the result that those add up to."""
