"""Play on the simulated table."""
