"""Putting plain values on pages, in the worker."""
