"""Telling viewers what changed, and rendering each public page once for each version."""
