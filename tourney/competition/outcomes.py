"""What a match's own facts make of it: its log, a correction, its rubbers, and who has left.

Nothing here writes. `lifecycle` stores the answers.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import bindparam, func, select

from engine.formats import FORMATS, Exit, Tie
from engine.match import Result, State, conditions_of, forfeit, walkover_result
from tourney.competition.draws.stages import exits, is_built_on
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.tables import ON_TABLE, Match, Side, Status
from tourney.competition.matches.terms import terms_of
from tourney.competition.ties.tables import LineUp
from tourney.entries.tables import Entry
from tourney.events.stages import tie_of
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx

Gone = Mapping[int, Exit]
"""By side."""


class Outcome(NamedTuple):
    """The columns of a match that are derived."""

    status: Status
    result: Result | None = None
    absent: tuple[int, ...] = ()
    has_started: bool = False
    state: State | None = None
    rubbers_won: tuple[int, ...] | None = None
    disqualified: tuple[int, ...] = ()


_STATUSES = select(Entry.id, Entry.status).where(Entry.id.in_(bindparam("entries")))
_SEATS_OF_LEAVERS = select(Side.match_id).join(Entry)
_SEATS_OF_LEAVERS = _SEATS_OF_LEAVERS.where(
    Entry.competition_id == bindparam("id"), Entry.left_at.is_not(None)
)
_IS_FORFEIT = (Match.absent != ()) | Match.id.in_(_SEATS_OF_LEAVERS)
_BEYOND_THE_DRAW = (
    select(Match)
    .where(Match.competition_id == bindparam("id"), Match.parent_id.is_(None), Match.status != "void")
    .where(
        (Match.id == bindparam("changed"))
        | (Match.has_started & Match.recorded.is_(None) & _IS_FORFEIT)
        | (Match.id.in_(select(LineUp.match_id)) & (_IS_FORFEIT | Match.status.in_(ON_TABLE)))
    )
    .order_by(Match.id)
)


def matches_beyond_the_draw(tx: Tx, competition: Competition, changed: Match | None) -> Sequence[Match]:
    """Locks those whose outcome may have changed with who has left, or with a line-up."""
    return tx.lock_all(_BEYOND_THE_DRAW, {"id": competition.id, "changed": changed.id if changed else ""})


def outcomes(tx: Tx, match: Match, rubbers: Sequence[Match]) -> dict[Match, Outcome]:
    """Those of a match, or of a team tie and its rubbers. One that has not started is left to the draw."""
    with tx.no_autoflush:
        out = exits(tx.execute(_STATUSES, {"entries": match.entry_ids}))
    gone = {side: out[entry] for side, entry in enumerate(match.entry_ids) if entry in out}

    def given(forfeiting: Gone) -> dict[Match, Outcome]:
        if setup := tie_of(match.stage):
            return _of_tie(tx, match, setup, rubbers, forfeiting, gone)
        played = _of_log(tx, match, forfeiting)
        return {match: played} if played else {}

    if match.result and (gone or match.absent) and _is_built_on(tx, match):
        as_it_was = given(
            {n: "disqualification" if n in match.disqualified else "walkover" for n in match.absent}
        )
        if match not in as_it_was or as_it_was[match].result:
            return as_it_was
    return given({side: exit for side, exit in gone.items() if not _played_on(tx, match, side)})


def _of_log(tx: Tx, match: Match, gone: Gone) -> Outcome | None:
    if match.recorded:
        return Outcome("finished", match.recorded, (), True, match.state)
    logged = tx.get_one(LogRow, (match.id, match.seq)).state if match.seq else None
    if logged is None or logged.back is None:
        return None
    state = forfeit(terms_of(match), logged, gone, _barred(gone, gone))
    absent = tuple(side for side in state.absent if side in gone)
    result = state.result if state.status == "finished" else None
    return Outcome(state.status, result, absent, True, state, None, _barred(gone, absent))


def _of_tie(
    tx: Tx, tie: Match, setup: Tie, rubbers: Sequence[Match], forfeiting: Gone, gone: Gone
) -> dict[Match, Outcome]:
    """Rubbers that were played stand, and a side that is away gives up the others."""
    whole = _of_log(tx, tie, {})
    entered = whole.result if whole else None
    played = {rubber: _of_log(tx, rubber, {}) or _given_up(rubber, {}) for rubber in rubbers}
    is_decided = setup.is_over([one.result if one else None for one in played.values()])
    if not (whole or is_decided or any(one and one.has_started for one in played.values())):
        return {
            rubber: Outcome("unneeded") if gone else one or Outcome("ready") for rubber, one in played.items()
        }

    away: Gone = {} if is_decided else dict.fromkeys(entered.absent, "walkover") if entered else forfeiting
    found: dict[Match, Outcome] = {}
    for rubber in rubbers:
        unplayed = Outcome("unneeded" if is_decided or entered else "ready")
        found[rubber] = _of_log(tx, rubber, away or gone) or _given_up(rubber, away) or unplayed
    results = [one.result for one in found.values()]
    if is_decided and setup.result(results, draws=not tie.fixture.cuts):
        forfeiting = {}
    result = _tie_result(tie, setup, results, entered, forfeiting)
    absent = tuple(forfeiting) if result and not entered else ()
    score = setup.score(results) if rubbers else None
    status: Status = "finished" if result else "playing"
    return {
        **found,
        tie: Outcome(status, result, absent, True, whole and whole.state, score, _barred(forfeiting, absent)),
    }


def _tie_result(
    tie: Match, setup: Tie, results: Sequence[Result | None], entered: Result | None, away: Gone
) -> Result | None:
    """Its rubbers decide, unless a result was entered for the whole tie or a side is disqualified."""
    games = tuple(game for result in results if result for game in result.games)
    if entered:
        return replace(entered, games=games if results else entered.games * len(setup.rubbers))
    result = setup.result(results, draws=not tie.fixture.cuts)
    barred = _barred(away, away)
    if barred or (away and result is None and setup.is_over(results)):
        conditions = conditions_of(terms_of(tie))
        given_up = walkover_result(
            conditions, barred or tuple(away), "disqualification" if barred else "retirement"
        )
        return replace(given_up, games=games)
    return result


def _barred(gone: Gone, among: Iterable[int]) -> tuple[int, ...]:
    return tuple(side for side in among if gone[side] == "disqualification")


def _given_up(rubber: Match, away: Gone) -> Outcome | None:
    """A line-up that names nobody gives the rubber away, whoever leaves afterwards."""
    absent = tuple(side.number for side in rubber.sides if not side.player_ids) or tuple(away)
    if not absent:
        return None
    return Outcome("finished", walkover_result(conditions_of(terms_of(rubber)), absent, "walkover"), absent)


def _is_built_on(tx: Tx, match: Match) -> bool:
    latest = select(func.max(Match.round)).where(Match.stage_id == match.stage_id, Match.status != "void")
    return is_built_on(match.stage, match.round, tx.scalar(latest) or 0)


def _played_on(tx: Tx, match: Match, side: int) -> bool:
    """An entry that began a later match of a bracket had come through this one before it left."""
    later = (
        select(Match)
        .join(Side)
        .where(Side.entry_id == match.entry_ids[side], Match.stage_id == match.stage_id)
    )
    later = later.where(Match.round > match.round, Match.has_started, Match.status != "void")
    return FORMATS[match.stage.format].bracket and tx.scalar(later.limit(1)) is not None
