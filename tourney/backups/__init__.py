"""Backups of everything, and one event in a file of its own."""
