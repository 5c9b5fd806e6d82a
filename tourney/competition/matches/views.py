"""A match as the API shows it."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Select, select
from sqlalchemy.orm import joinedload

from engine.match import (
    Result,
    State,
    SuddenDeath,
    Terms,
    begin,
    conditions_of,
    mismatch_in_words,
    rules_of,
    walkover_result,
)
from engine.rules import Sketch
from tourney.competition.matches.tables import Match, Status
from tourney.competition.matches.terms import terms_of
from tourney.competition.matches.titles import title_of
from tourney.storage.memo import Pieces
from tourney.storage.transaction import Tx, batches, details_topic, match_topic


class MatchClockView(Struct):
    """It shows `elapsed`, plus the time since `since` while it runs. Amounts are in seconds."""

    limit: float | None
    elapsed: float
    running: bool
    since: datetime | None
    started: datetime | None


class MatchView(Struct, kw_only=True):
    id: str
    competition: str
    stage: int
    round: int
    name: str
    parent: str | None
    status: Status
    entries: list[str | None]
    table: int | None
    called_at: datetime | None
    seq: int
    position: Sketch
    clock: MatchClockView
    games: tuple[tuple[int, ...], ...]
    sudden_death: SuddenDeath | None
    undecided: tuple[int, ...]
    warnings: list[str]
    result: Result | None


def match_view(match: Match) -> MatchView:
    return match_views([match])[0]


def listed_views(tx: Tx, event_id: str, matches: Select[Match]) -> list[MatchView]:
    """Those that have not changed since they were last listed are not read again."""
    ids = tx.connection().scalars(matches.with_only_columns(Match.id)).all()
    found = _kept(tx, {id: (details_topic(event_id), match_topic(id)) for id in ids})
    return [found[id] for id in ids]


def _read(tx: Tx, ids: list[str]) -> dict[str, MatchView]:
    query = select(Match).options(joinedload(Match.table))
    matches = (match for batch in batches(ids) for match in tx.scalars(query.where(Match.id.in_(batch))))
    return {view.id: view for view in match_views(matches)}


_kept = Pieces(_read, most=25_000)


def match_views(matches: Iterable[Match]) -> list[MatchView]:
    openings: dict[tuple[object, ...], State] = {}

    def opening(match: Match, terms: Terms) -> State:
        alike = (match.stage_id, terms.sides, terms.team_size, terms.absent)
        if alike not in openings:
            openings[alike] = begin(terms)
        return openings[alike]

    views = []
    for match in matches:
        terms = terms_of(match)
        state = match.state or opening(match, terms)
        result = match.result or (state.result if match.status == "over" else None)
        clock = state.clock
        views.append(
            MatchView(
                id=match.id,
                competition=match.competition_id,
                stage=match.stage.number,
                round=match.round,
                name=title_of(match),
                parent=match.parent_id,
                status=match.status,
                entries=match.entry_ids,
                table=match.table.number if match.table else None,
                called_at=match.called_at,
                seq=match.seq,
                position=_position(terms, state, result),
                clock=MatchClockView(clock.limit, clock.elapsed, clock.running, clock.since, clock.started),
                games=_games(match, terms, result) if result else state.games if match.state else (),
                sudden_death=state.sudden_death if match.status == "playing" else None,
                undecided=state.undecided if match.status == "playing" else (),
                warnings=[mismatch_in_words(warning) for warning in state.warnings],
                result=result,
            )
        )
    return views


def _position(terms: Terms, state: State, result: Result | None) -> Sketch:
    """Men counted at the end are how the board stands, whichever strokes were entered."""
    sketch, counted = rules_of(terms).sketch(state.position), result or state.provisional
    return replace(sketch, left=counted.left) if counted and counted.left else sketch


def _games(match: Match, terms: Terms, result: Result) -> tuple[tuple[int, ...], ...]:
    """A match that the draw settled has no score of its own, and shows that of any other walkover."""
    if result.games or match.is_tie or terms.sides - len(result.absent) != 1:
        return result.games
    return walkover_result(conditions_of(terms), result.absent, result.ending).games
