"""Matches as rows: who sits where, on which table, and with what result."""
