"""Creating matches, changing who sits in them, and voiding them. The caller holds the competition's lock."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from engine.formats import Fixture, Seating
from engine.match import Result
from tourney.columns import new_id
from tourney.events.tables import Stage
from tourney.live.topics import event_topic, match_topic
from tourney.matches.tables import Match, Side, Status
from tourney.transaction import Tx

_IN_ONE_QUERY = 500


def status_of(seating: Seating) -> Status:
    return "finished" if seating.state == "settled" else seating.state


def create(tx: Tx, stage: Stage, seating: Seating) -> Match:
    match = Match(
        id=new_id(),
        event_id=stage.event_id,
        competition_id=stage.competition_id,
        stage_id=stage.id,
        key=seating.fixture.key,
    )
    _fill(tx, match, seating)
    tx.add(match)
    return match


def create_rubber(
    tx: Tx, tie: Match, number: int, fixture: Fixture, players: Sequence[Sequence[str]]
) -> Match:
    """One match of a team tie, with the players of each side."""
    rubber = create(tx, tie.stage, Seating(fixture, tuple(tie.entry_ids), "ready"))
    rubber.parent_id, rubber.key, rubber.number = tie.id, f"{tie.key}/{number}", number
    for side, named in zip(rubber.sides, players, strict=True):
        side.player_ids = list(named)
    return rubber


def seat(tx: Tx, match: Match, seating: Seating) -> None:
    """Change a match that has not started."""
    if match.entry_ids != list(seating.entries) or seating.state != "ready":
        match.table = match.called_at = None
        if match.is_tie:
            tx.execute(delete(Match).where(Match.parent_id == match.id))
    _fill(tx, match, seating)
    tx.touch(match_topic(match.id))


def refit(match: Match, fixture: Fixture) -> None:
    """A match that has started keeps its entries, but an edit of the draw may change its name or its cuts."""
    match.fixture = fixture


def clear_result(tx: Tx, tie: Match) -> None:
    """A correction of one of its rubbers has left a team tie undecided."""
    tie.result, tie.finished_at, tie.status = None, None, "playing"
    tx.touch(event_topic(tie.event_id), match_topic(tie.id))


def void(tx: Tx, match: Match) -> None:
    """Its log and its result stay on the record, but it no longer counts."""
    for row in (match, *tx.scalars(select(Match).where(Match.parent_id == match.id).order_by(Match.id))):
        row.status = "void"
        tx.touch(event_topic(row.event_id), match_topic(row.id))


def remove(tx: Tx, match_ids: Sequence[str]) -> None:
    """Delete matches that have not started."""
    for start in range(0, len(match_ids), _IN_ONE_QUERY):
        tx.execute(delete(Match).where(Match.id.in_(match_ids[start : start + _IN_ONE_QUERY])))


def _fill(tx: Tx, match: Match, seating: Seating) -> None:
    fixture = seating.fixture
    match.fixture, match.round, match.number = fixture, fixture.round, fixture.number
    match.status, match.absent = status_of(seating), seating.absent
    _settle(tx, match, seating.result)
    del match.sides[len(seating.entries) :]
    for number, entry in enumerate(seating.entries):
        if number == len(match.sides):
            match.sides.append(Side(event_id=match.event_id, number=number, entry_id=entry))
        elif (side := match.sides[number]).entry_id != entry:
            side.entry_id, side.player_ids = entry, None
            tx.expire(side, ["entry"])
    tx.touch(event_topic(match.event_id))


def _settle(tx: Tx, match: Match, result: Result | None) -> None:
    match.result = result
    match.finished_at = (match.finished_at or tx.now) if result else None
