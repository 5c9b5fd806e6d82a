"""Creating matches, changing who sits in them, and voiding them. The caller holds the competition's lock."""

from collections.abc import Sequence

from sqlalchemy import delete, insert, select

from engine.formats import Fixture, Seating
from tourney.competition.matches.tables import Match, Side, Status
from tourney.events.tables import Stage
from tourney.storage.columns import new_id
from tourney.storage.topics import event_topic, match_topic
from tourney.storage.transaction import Tx, batches


def status_of(seating: Seating) -> Status:
    return "finished" if seating.state == "settled" else seating.state


def create(tx: Tx, stage: Stage, seatings: Sequence[Seating]) -> list[str]:
    """Answers with the new matches' ids. A large draw holds up every umpire, so this inserts in bulk."""
    ids = [new_id() for _seating in seatings]
    matches = [
        {
            "id": id,
            "event_id": stage.event_id,
            "competition_id": stage.competition_id,
            "stage_id": stage.id,
            "key": seating.fixture.key,
            "finished_at": tx.now if seating.result else None,
            **_columns(seating),
        }
        for id, seating in zip(ids, seatings, strict=True)
    ]
    sides = [
        {"event_id": stage.event_id, "match_id": id, "number": number, "entry_id": entry}
        for id, seating in zip(ids, seatings, strict=True)
        for number, entry in enumerate(seating.entries)
    ]
    if matches:
        tx.flush()
        tx.connection().execute(insert(Match), matches)
        tx.connection().execute(insert(Side), sides)
        tx.touch(event_topic(stage.event_id))
    return ids


def create_rubber(
    tx: Tx, tie: Match, number: int, fixture: Fixture, players: Sequence[Sequence[str]]
) -> Match:
    """One match of a team tie, with the players of each side."""
    rubber = tx.find(Match, *create(tx, tie.stage, [Seating(fixture, tuple(tie.entry_ids), "ready")]))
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
    for column, value in _columns(seating).items():
        setattr(match, column, value)
    match.finished_at = (match.finished_at or tx.now) if seating.result else None
    del match.sides[len(seating.entries) :]
    for number, entry in enumerate(seating.entries):
        if number == len(match.sides):
            match.sides.append(Side(event_id=match.event_id, number=number, entry_id=entry))
        elif (side := match.sides[number]).entry_id != entry:
            side.entry_id, side.player_ids = entry, None
            tx.expire(side, ["entry"])
    tx.touch(event_topic(match.event_id), match_topic(match.id))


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
    for batch in batches(match_ids):
        tx.execute(delete(Match).where(Match.id.in_(batch)))


def _columns(seating: Seating) -> dict[str, object]:
    return {
        "fixture": seating.fixture,
        "round": seating.fixture.round,
        "number": seating.fixture.number,
        "status": status_of(seating),
        "absent": seating.absent,
        "result": seating.result,
    }
