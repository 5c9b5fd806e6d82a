"""What a competition is waiting for."""

from dataclasses import dataclass

from sqlalchemy import bindparam, func, select

from engine import formats
from engine.formats import Fixture, PlayoffNeeded, Wildcard, qualifiers, wildcard_candidates
from tourney.competition.draws.schemas import DueStep
from tourney.competition.draws.stages import drawn_stages, load
from tourney.competition.matches.tables import OPEN, Match
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Stage
from tourney.storage.transaction import Tx

_OPEN = select(func.min(Match.round), func.count().filter(Match.status != "waiting")).where(
    Match.stage_id == bindparam("id"), Match.status.in_(OPEN)
)


@dataclass(frozen=True)
class Due:
    """`draw` this round of this stage, `play` its matches, hold a `playoff` for a place, or nothing more."""

    step: DueStep
    stage: Stage
    round: int = 1
    level: tuple[str, ...] = ()
    """The entries that need a play-off or a lot."""


def due(tx: Tx, competition: Competition) -> Due:
    drawn = drawn_stages(competition)
    if not drawn:
        return Due("draw", competition.stages[0])
    if competition.keeps_its_table:
        return Due("complete", drawn[-1])
    for stage in drawn:
        first, can_play = tx.execute(_OPEN, {"id": stage.id}).one()
        if first:
            wildcard = None if can_play else level_for_wildcard(load(tx, stage))
            return Due("playoff", stage, first, tuple(wildcard[2])) if wildcard else Due("play", stage, first)

    stage = drawn[-1]
    format, following = format_of(stage), competition.stages[len(drawn) :]
    if not following and not format.by_round:
        return Due("complete", stage)
    played = load(tx, stage)
    if format.has_more_to_draw(played):
        return Due("draw", stage, played.last_round + 1)
    try:
        goes_on = following and len(qualifiers(format, played, format_of(following[0]).top_seeds)) > 1
    except PlayoffNeeded as needed:
        return Due("playoff", stage, level=tuple(needed.entries))
    return Due("draw", following[0]) if goes_on else Due("complete", stage)


def level_for_wildcard(stage: formats.Stage) -> tuple[Fixture, int, list[str]] | None:
    """The fixture and side that wait for a choice between level runners-up, and those entries."""
    seatings = {seating.fixture.key: seating for seating in stage.seatings}
    for seating in stage.seatings:
        for side, slot in enumerate(seating.fixture.slots):
            level = wildcard_candidates(slot, seatings) if isinstance(slot, Wildcard) else None
            level = [entry for entry in level or () if entry not in stage.out]
            if len(level) > 1 and not seating.has_started:
                return seating.fixture, side, level
    return None
