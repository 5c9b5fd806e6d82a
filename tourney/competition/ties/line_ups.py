"""Who is down to play each rubber of a team tie."""

from sqlalchemy import select

from tourney.competition.matches.tables import Match
from tourney.competition.ties.tables import LineUp
from tourney.entries.tables import Member
from tourney.storage.transaction import Tx


def line_ups(tx: Tx, tie: Match, has_rubbers: bool) -> dict[str, list[list[str]]]:
    """By entry. Until the rubbers are made, one that names a player since substituted is due again."""
    squads = {side.entry.id: {player.id for player in side.entry.players} for side in tie.sides if side.entry}
    query = select(LineUp).where(LineUp.match_id == tie.id, LineUp.entry_id.in_(squads))
    return {
        one.entry_id: one.rubbers
        for one in tx.scalars(query)
        if has_rubbers or all(squads[one.entry_id].issuperset(named) for named in one.rubbers)
    }


def players_by_rubber(tx: Tx, tie: Match, has_rubbers: bool) -> list[list[list[str]]]:
    """For each rubber, the players of each side. There are none until both line-ups are in."""
    handed_in = line_ups(tx, tie, has_rubbers)
    sides = [handed_in.get(entry or "", []) for entry in tie.entry_ids]
    return [list(players) for players in zip(*sides, strict=False)] if len(handed_in) == 2 else []


def follow_merge(tx: Tx, kept: str, dropped: str) -> None:
    entries = select(Member.entry_id).where(Member.player_id.in_((kept, dropped)))
    for line_up in tx.scalars(select(LineUp).where(LineUp.entry_id.in_(entries))):
        line_up.rubbers = [[kept if id == dropped else id for id in named] for named in line_up.rubbers]
