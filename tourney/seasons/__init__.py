"""Competitions whose places earn points towards one table, and each player's page."""
