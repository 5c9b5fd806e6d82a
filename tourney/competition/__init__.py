"""Everything between the draw and the final places. `lifecycle` is the only writer of a match."""
