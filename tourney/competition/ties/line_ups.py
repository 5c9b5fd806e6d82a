"""Who is down to play each rubber of a team tie."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select

from tourney.competition.matches.tables import Match
from tourney.competition.ties.tables import LineUp
from tourney.entries.tables import Member, Substitution
from tourney.storage.transaction import Tx

_OF_A_TIE = select(LineUp).where(LineUp.match_id == bindparam("tie"))


def line_ups(tx: Tx, tie: Match, rubbers: Sequence[Match]) -> dict[str, list[list[str]]]:
    """By entry. A substitute takes the unstarted rubbers. Before there are any, it is due again."""
    found = {}
    for line_up in tx.scalars(_OF_A_TIE, {"tie": tie.id}):
        side = next((side for side in tie.sides if side.entry_id == line_up.entry_id), None)
        if side and side.entry:
            squad = {player.id for player in side.entry.players}
            is_current = all(map(squad.issuperset, line_up.rubbers))
            if is_current or rubbers or tie.has_started:
                successors = {} if is_current else _successors(tx, side.entry.id, squad)
                named = [[successors.get(id, id) for id in players] for players in line_up.rubbers]
                for rubber in rubbers:
                    if rubber.has_started:
                        named[rubber.number - 1] = rubber.sides[side.number].player_ids or []
                found[line_up.entry_id] = named
    return found


def _successors(tx: Tx, entry_id: str, squad: set[str]) -> dict[str, str]:
    """For each player who has been substituted, the one in the squad who has that place now."""
    successors: dict[str, str] = {}
    made = select(Substitution.leaving_id, Substitution.joining_id).filter_by(entry_id=entry_id)
    for leaving, joining in tx.execute(made.order_by(Substitution.at.desc())):
        if leaving not in squad:
            successors.setdefault(leaving, successors.get(joining, joining))
    return successors


def players_by_rubber(tx: Tx, tie: Match, rubbers: Sequence[Match]) -> list[list[list[str]]]:
    """For each rubber, the players of each side. There are none until both line-ups are in."""
    handed_in = line_ups(tx, tie, rubbers)
    sides = [handed_in.get(entry or "", []) for entry in tie.entry_ids]
    return [list(players) for players in zip(*sides, strict=False)] if len(handed_in) == 2 else []


def follow_merge(tx: Tx, kept: str, dropped: str) -> None:
    entries = select(Member.entry_id).where(Member.player_id.in_((kept, dropped)))
    for line_up in tx.scalars(select(LineUp).where(LineUp.entry_id.in_(entries))):
        line_up.rubbers = [[kept if id == dropped else id for id in named] for named in line_up.rubbers]
