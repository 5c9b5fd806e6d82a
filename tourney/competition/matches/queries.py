"""Finding matches, and loading what showing many of them needs."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, select, true
from sqlalchemy.orm import joinedload, selectinload

from tourney.competition.matches.tables import NOT_MATCHES, ON_TABLE, Match, ResultVersion, Side
from tourney.entries.names import distinct_names
from tourney.entries.search import entry_matches
from tourney.entries.tables import Entry, Player
from tourney.events.tables import Competition, Stage
from tourney.floor.tables import FloorSettings
from tourney.storage.transaction import Tx

WITH_ENTRIES = (selectinload(Match.sides).selectinload(Side.entry), joinedload(Match.table))
"""Loader options for a query whose matches will be shown by name."""
_RUBBERS = select(Match).where(Match.parent_id == bindparam("tie")).order_by(Match.number)
_ROUND_ENDS = select(FloorSettings.clock_ends_at).where(FloorSettings.event_id == bindparam("event"))
_CALLED = (
    select(Match)
    .where(Match.event_id == bindparam("event"), Match.status.in_(ON_TABLE), Match.table_id.is_not(None))
    .order_by(Match.status == "ready", Match.called_at)
    .options(*WITH_ENTRIES)
)


def in_order(competition_id: str, first: Sequence[ColumnElement[Any]] = ()) -> Select[Match]:
    """A competition's matches in playing order, without its byes."""
    return (
        select(Match)
        .join(Stage, Stage.id == Match.stage_id)
        .where(Match.competition_id == competition_id, Match.status.not_in(NOT_MATCHES))
        .order_by(*first)
        .order_by(Stage.number, Match.round, Match.parent_id.is_not(None), Match.number, Match.key, Match.id)
    )


def at_table(table_id: str) -> Select[Match]:
    """The match that is on a table, and then any that wait behind it."""
    here = select(Match).where(Match.table_id == table_id, Match.status.in_(ON_TABLE))
    return here.order_by(Match.called_at, Match.id)


def match_has(text: str) -> ColumnElement[bool]:
    """By one of its sides, or by the number of its table or of itself."""
    if not text:
        return true()
    found = Match.id.in_(select(Side.match_id).join(Entry).where(entry_matches(text, private=False)))
    if text.isdecimal() and len(text) < 6:
        return found | (Match.number == int(text)) | Match.table.has(number=int(text))
    return found


def of_entry(competition_id: str, entry_id: str) -> Select[Match]:
    return in_order(competition_id).where(
        Match.id.in_(select(Side.match_id).where(Side.entry_id == entry_id))
    )


def matches_of_entry(tx: Tx, competition_id: str, entry_id: str) -> Sequence[Match]:
    return tx.scalars(of_entry(competition_id, entry_id).options(*WITH_ENTRIES)).all()


def find_with_entries(tx: Tx, match_id: str) -> Match:
    return tx.get(Match, match_id, options=WITH_ENTRIES) or tx.find(Match, match_id)


def players_of(tx: Tx, side: Side) -> list[Player]:
    """Who plays, or played, on a side."""
    present = side.entry.players if side.entry else []
    if side.player_ids is None:
        return present
    known = {player.id: player for player in present}
    return [player for id in side.player_ids if (player := known.get(id) or tx.get(Player, id))]


def player_names(tx: Tx, match: Match) -> list[list[str]]:
    """By side, with namesakes told apart."""
    sides = [players_of(tx, side) for side in match.sides]
    names = distinct_names(player for players in sides for player in players)
    return [[names[player.id] for player in players] for players in sides]


def result_versions(tx: Tx, match: Match) -> Sequence[ResultVersion]:
    versions = select(ResultVersion).where(ResultVersion.match_id == match.id)
    return tx.scalars(versions.order_by(ResultVersion.number)).all()


def lock_with_competition(tx: Tx, match_id: str) -> Match:
    """For a change that may reach other matches."""
    tx.lock(Competition, tx.find(Match, match_id).competition_id).stages  # noqa: B018 - One query for them all.
    return tx.lock(Match, match_id)


def rubbers_of(tx: Tx, tie: Match, *, lock: bool = False) -> Sequence[Match]:
    """In playing order. There are none until both line-ups are in."""
    if not tie.is_tie:
        return ()
    found = tx.lock_all(_RUBBERS, {"tie": tie.id}) if lock else tx.scalars(_RUBBERS, {"tie": tie.id})
    return [rubber for rubber in found if rubber.status != "void" or tie.status == "void"]


def clashing_calls(tx: Tx, event_id: str, first: Match | None = None) -> list[Match]:
    """Those whose table, or one of whose players, is needed by a match in play or one called earlier."""
    taken: set[str | None] = set()
    clashing = []
    for match in sorted(tx.scalars(_CALLED, {"event": event_id}), key=lambda one: one is not first):
        present = (side for side in match.sides if side.number not in match.absent_sides)
        needed = {match.table_id, *(player.id for side in present for player in players_of(tx, side))}
        if needed & taken and not (first and match.has_started):
            clashing.append(match)
        else:
            taken |= needed
    return clashing


def round_bell(tx: Tx, match: Match) -> datetime | None:
    """When the running round clock ends a match. One that began after its bell belongs to a later round."""
    known: dict[str, datetime | None] = tx.info.setdefault("round bells", {})
    if match.event_id not in known:
        known[match.event_id] = tx.connection().scalar(_ROUND_ENDS, {"event": match.event_id})
    ends_at = known[match.event_id]
    return ends_at if ends_at and not match.was_online and (match.started_at or tx.now) < ends_at else None
