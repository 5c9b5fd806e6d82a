"""When each match should start, and which formats would finish in time."""
