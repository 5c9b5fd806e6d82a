"""Carrom without a database, clock or network: rules, matches, formats and the simulated table."""
