"""Knowing a record again across files."""

from hashlib import sha256

from sqlalchemy import select, update

from tourney.entries.tables import Player
from tourney.events.tables import Competition, Event
from tourney.seasons.tables import Season
from tourney.sol.tables import SolIdentity
from tourney.storage.transaction import Tx

OURS = 2**40
"""The progress of what was made here, which no file is further on than."""


def guid_for(*parts: object) -> str:
    """For a record of ours, or one that a file gives none."""
    return sha256(repr(parts).encode()).hexdigest()[:32]


def known(tx: Tx, organization_id: str | None) -> dict[str, tuple[str, int]]:
    """Each guid's id here and its progress, also for what we may have exported."""
    ours = {"organization_id": organization_id}
    made_here = (
        select(Player.id).filter_by(**ours),
        select(Season.id).filter_by(**ours),
        select(Competition.id).join(Event).filter_by(**ours),
    )
    found = {guid_for(id): (id, OURS) for query in made_here for id in tx.scalars(query)}
    for one in tx.scalars(select(SolIdentity).filter_by(**ours)):
        found[one.guid] = (one.player_id or one.competition_id or one.season_id or "", one.progress)
    return found


def guids(tx: Tx, organization_id: str) -> dict[str | None, str]:
    """By our id."""
    rows = tx.scalars(
        select(SolIdentity).filter_by(organization_id=organization_id).order_by(SolIdentity.progress)
    )
    return {one.player_id or one.competition_id or one.season_id: one.guid for one in rows}


def follow_merge(tx: Tx, player_id: str, duplicate_id: str) -> None:
    tx.execute(update(SolIdentity).filter_by(player_id=duplicate_id).values(player_id=player_id))
