"""Accounts, staff, tokens and history as people and programs see them, and getting devices connected."""
