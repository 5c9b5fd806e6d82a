"""One file for each kind of printout and export."""
