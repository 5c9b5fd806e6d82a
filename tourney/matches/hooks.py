"""Keeping the record of who played when two players turn out to be one."""

from sqlalchemy import Text, cast, select

from tourney.entries import hooks
from tourney.matches.tables import Side
from tourney.transaction import Tx


def follow_merge(tx: Tx, kept: str, duplicate: str) -> None:
    for side in tx.scalars(select(Side).where(cast(Side.player_ids, Text).contains(f'"{duplicate}"'))):
        side.player_ids = [kept if id == duplicate else id for id in side.player_ids or ()]


hooks.ON_MERGE.append(follow_merge)
