"""Knowing a record again across files."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct, structs
from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from tourney.entries.tables import Member, Player
from tourney.events.tables import Competition, Event
from tourney.seasons.tables import Season
from tourney.sol.shapes import Text
from tourney.sol.tables import SolIdentity
from tourney.storage.transaction import Tx, batches
from tourney.web.shapes import Id

OURS = 2**40
"""The progress of what was made here, which no file is further on than."""


class Identity(Struct, array_like=True):
    """A player's, which travels with their event."""

    guid: Text
    player_id: Id
    progress: Annotated[int, Meta(ge=0, le=OURS)]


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
        select(SolIdentity)
        .filter_by(organization_id=organization_id)
        .order_by(SolIdentity.progress, SolIdentity.guid)
    )
    return {one.player_id or one.competition_id or one.season_id: one.guid for one in rows}


def follow_merge(tx: Tx, player_id: str, duplicate_id: str) -> None:
    tx.execute(update(SolIdentity).filter_by(player_id=duplicate_id).values(player_id=player_id))


def in_event(event_id: str) -> ColumnElement[bool]:
    return SolIdentity.player_id.in_(select(Member.player_id).filter_by(event_id=event_id))


def of_event(sql: Connection, event_id: str) -> list[Identity]:
    query = select(SolIdentity.guid, SolIdentity.player_id, SolIdentity.progress).where(in_event(event_id))
    return [Identity(guid, id or "", progress) for guid, id, progress in sql.execute(query)]


def take(sql: Connection, event_id: str, arrived: Sequence[Identity]) -> None:
    """Only for the event's own players. Whoever has one of the guids here keeps it, unless in no entry."""
    if not arrived:
        return
    ours = {"organization_id": sql.scalar(select(Event.organization_id).filter_by(id=event_id))}
    members = set(sql.scalars(select(Member.player_id).filter_by(event_id=event_id)))
    wanted = {one.guid: one for one in arrived if one.player_id in members}
    has_entries = select(Member.id).where(Member.player_id == SolIdentity.player_id).exists()
    unused = delete(SolIdentity).filter_by(**ours).where(SolIdentity.player_id.is_not(None), ~has_entries)
    for batch in batches([*wanted]):
        sql.execute(unused.where(SolIdentity.guid.in_(batch)))
    taken = set(sql.scalars(select(SolIdentity.guid).filter_by(**ours)))
    if new := [structs.asdict(one) | ours for guid, one in wanted.items() if guid not in taken]:
        sql.execute(insert(SolIdentity), new)
