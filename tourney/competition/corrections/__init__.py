"""Giving a finished match another result."""
