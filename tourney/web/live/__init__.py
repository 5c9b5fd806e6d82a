"""Keeping a hall of pages current without slowing the umpires."""
