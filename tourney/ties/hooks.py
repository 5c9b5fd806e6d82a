"""Keeping line-ups right when two players turn out to be one."""

from tourney.entries import hooks
from tourney.ties import service

hooks.ON_MERGE.append(service.merge_players)
