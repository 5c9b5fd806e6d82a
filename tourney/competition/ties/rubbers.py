"""Keeping a team tie and its rubbers in step. The caller holds the competition's lock."""

from collections.abc import Sequence

from sqlalchemy import select

from engine.match import Result
from tourney.competition.lifecycle import store_rubbers, take_off_table
from tourney.competition.matches.tables import Match
from tourney.events.stages import tie_of
from tourney.storage.transaction import Tx


def rubbers_of(tx: Tx, tie: Match) -> list[Match]:
    """In playing order. There are none until both line-ups are in."""
    query = select(Match).where(Match.parent_id == tie.id).order_by(Match.number)
    return list(tx.scalars(query if tie.status == "void" else query.where(Match.status != "void")))


def has_started(rubber: Match) -> bool:
    return rubber.seq > 0 or rubber.result_version > 0


def field(tx: Tx, rubber: Match, players: Sequence[Sequence[str]], given_away: Result | None) -> None:
    """Name the players of a rubber that has not started. With too few, it is `given_away`."""
    if [side.player_ids for side in rubber.sides] != [list(named) for named in players]:
        take_off_table(tx, rubber)
    for side, named in zip(rubber.sides, players, strict=True):
        side.player_ids = list(named)
    rubber.result, rubber.absent = given_away, given_away.absent if given_away else ()
    rubber.status, rubber.finished_at = ("finished", tx.now) if given_away else ("ready", None)


def take_stock(tx: Tx, tie: Match) -> Result | None:
    """Store the tie's score, and call off or bring back the rubbers that depend on it.

    The answer is the result that the tie should now have, which is for the caller to store. One that was
    entered for the tie as a whole stands, whatever the rubbers say.
    """
    setup, rubbers = tie_of(tie.stage), rubbers_of(tx, tie)
    if setup is None or not rubbers:
        return tie.result
    results = [rubber.result for rubber in rubbers]
    store_rubbers(tx, tie, setup.score(results))
    whole = tie.result if tie.state and tie.state.result else None
    is_over = whole is not None or setup.is_over(results)
    for rubber in rubbers:
        if rubber.status in ("ready", "unneeded") and not has_started(tx.lock(Match, rubber.id)):
            rubber.status = "unneeded" if is_over else "ready"
            if is_over:
                take_off_table(tx, rubber)
    if tie.status == "ready" and any(map(has_started, rubbers)):
        tie.status, tie.started_at = "playing", tx.now
    return whole or setup.result(results, draws=not tie.fixture.cuts)
