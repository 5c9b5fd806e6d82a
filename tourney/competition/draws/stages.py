"""Reading a stage into the engine's terms."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import BindParameter, Text, bindparam, case, cast, func, select

from engine import formats
from engine.formats import FORMATS, Entrant, Exit, Facts, Fixture, Format, Record, Seating, resolve
from engine.match import Result, Terms, conditions_of
from engine.refusals import NotNow
from engine.words import _
from tourney.competition.draws.tables import Draw
from tourney.competition.matches.tables import OPEN, Match, Side, Status, status_of
from tourney.entries.tables import LEFT, Entry
from tourney.events.stages import format_of, stage_terms, tie_of
from tourney.events.tables import Competition, Stage
from tourney.storage.memo import Memo
from tourney.storage.transaction import Tx, batches

# Every result runs these, and building a statement costs more than running it.
_OWN = (Match.stage_id == bindparam("id"), Match.status != "void", Match.parent_id.is_(None))
_STAMP = Match.id + ":" + cast(Match.revision, Text)
_STAMPS = select(func.aggregate_strings(_STAMP, ",")).where(*_OWN)
"""As one text, since fetching a row for each match would cost more than all the rest."""
_WANTED: BindParameter[str] = bindparam("ids", expanding=True)
_SIDES = select(Side.match_id, Side.entry_id).where(Side.match_id.in_(_WANTED)).order_by(Side.number)
_COLUMNS = select(Match.id, Match.fixture, Match.status, Match.absent, Match.result, Match.has_started)
_ROWS = _COLUMNS.add_columns(case((Match.seq == 0, Match.terms)), _STAMP).where(Match.id.in_(_WANTED))
_MOST_KEPT = 60_000
_IN_ORDER = attrgetter("fixture.round", "fixture.group", "fixture.number", "fixture.key")
_DRAW = select(Draw).where(Draw.stage_id == bindparam("id"))
_GONE = select(Entry.id, Entry.status).where(Entry.competition_id == bindparam("id"), Entry.status.in_(LEFT))


class MatchRow(NamedTuple):
    """What a draw needs of a match, without the cost of loading it whole."""

    id: str
    fixture: Fixture
    entries: tuple[str | None, ...]
    status: Status
    absent: tuple[int, ...]
    result: Result | None
    has_started: bool
    terms: Terms | None
    """Only those that say what a bye or a walkover was worth."""
    stamp: str
    record: Record
    """What a withdrawal does to a match that has started is for `outcomes` to say, not the draw."""

    def is_reseated_by(self, seating: Seating) -> bool:
        now = (seating.entries, status_of(seating), seating.absent, seating.result)
        return not seating.has_started and (self.entries, self.status, self.absent, self.result) != now


@dataclass(frozen=True)
class Drawn:
    """A stage as stored. One that has not been drawn has no `draw` and no rows."""

    stage: Stage
    format: Format
    draw: Draw | None
    entrants: tuple[Entrant, ...]
    playoffs: tuple[tuple[str, ...], ...]
    rows: Mapping[str, MatchRow]
    facts: Facts

    @property
    def fixtures(self) -> list[Fixture]:
        return [row.fixture for row in self.rows.values()]

    @property
    def match_ids(self) -> dict[str, str]:
        return {key: row.id for key, row in self.rows.items()}

    def now(self) -> formats.Stage:
        return self.seated(resolve(self.fixtures, self.facts), self.facts)

    def seated(self, seatings: Mapping[str, Seating], facts: Facts) -> formats.Stage:
        tie = tie_of(self.stage)

        def worth(terms: Terms) -> tuple[int, int]:
            conditions = conditions_of(terms)
            return conditions.winning_score, conditions.games_to_win * (len(tie.rubbers) if tie else 1)

        target, games = worth(stage_terms(self.stage))
        return formats.Stage(
            self.entrants,
            tuple(seatings.values()),
            facts.out,
            lot=self.draw.lot if self.draw else 0,
            target=target,
            games=games,
            worth={key: worth(row.terms) for key, row in self.rows.items() if row.terms},
            first_field=self.draw.first_field if self.draw else None,
            playoffs=self.playoffs,
            is_last=is_last(self.stage),
        )


def drawn_stages(competition: Competition) -> list[Stage]:
    return [stage for stage in competition.stages if stage.drawn_at]


def is_last(stage: Stage) -> bool:
    return stage.number == len(stage.competition.stages)


def drawn_stage(competition: Competition, number: int | None = None) -> Stage:
    """The latest, unless a number names another."""
    drawn = drawn_stages(competition)
    if not drawn:
        raise NotNow(_("%(name)s has not been drawn yet. Make the draw first.", name=competition.name))
    if number and number > len(drawn):
        raise NotNow(_("That stage has not been drawn. Choose an earlier one."), "stage")
    return drawn[(number or len(drawn)) - 1]


def _seated(tx: Tx, stage: Stage) -> tuple[formats.Stage, dict[str, str]]:
    drawn = read(tx, stage)
    return drawn.now(), drawn.match_ids


with_match_ids = Memo(_seated)


def load(tx: Tx, stage: Stage) -> formats.Stage:
    """The stage as the engine sees it, for standings and the like."""
    return with_match_ids(tx, stage)[0]


def draw_of(tx: Tx, stage: Stage) -> Draw | None:
    return tx.scalar(_DRAW, {"id": stage.id})


def qualified(entrants: Iterable[Entrant]) -> dict[formats.Rank, str]:
    return {entrant.origin: entrant.id for entrant in entrants if entrant.origin}


def read(tx: Tx, stage: Stage) -> Drawn:
    draw, rows, format = draw_of(tx, stage), _rows(tx, stage), format_of(stage)
    later = stage_after(stage)
    latest = max((row.fixture.round for row in rows.values()), default=0)
    records = {
        key: row.record
        for key, row in rows.items()
        if row.has_started or (row.result and is_built_on(stage, row.fixture.round, latest))
    }
    out = exits(tx.execute(_GONE, {"id": stage.competition_id}))
    if out and later and (onward := draw_of(tx, later)):
        # Whoever left after going on had still qualified, unless it has a match to play again here.
        to_play = {entry for row in rows.values() if row.status in OPEN for entry in row.entries}
        went_on = {entrant.id for entrant in onward.entrants} - to_play
        out = {entry: exit for entry, exit in out.items() if entry not in went_on}
    entrants, playoffs = (draw.entrants, draw.playoffs) if draw else ((), ())
    return Drawn(stage, format, draw, entrants, playoffs, rows, Facts(records, out, qualified(entrants)))


def read_all(tx: Tx, competition: Competition) -> list[Drawn]:
    return [read(tx, stage) for stage in drawn_stages(competition)]


def stage_after(stage: Stage) -> Stage | None:
    """The next one, if it has been drawn."""
    return next((one for one in stage.competition.stages[stage.number :] if one.drawn_at), None)


def is_built_on(stage: Stage, round: int, latest: int) -> bool:
    """Once a round or a stage has been drawn from a walkover, it stands whoever leaves or comes back."""
    return stage_after(stage) is not None or (FORMATS[stage.format].by_round and round < latest)


def exits(statuses: Iterable[Sequence[str]]) -> dict[str, Exit]:
    """From the id and status of each entry."""
    gone = (pair for pair in statuses if pair[1] in LEFT)
    return {id: "disqualification" if status == "disqualified" else "walkover" for id, status in gone}


class _Read(NamedTuple):
    rows: dict[str, MatchRow]
    key_by_stamp: dict[str, str]


_last_read: LRUCache[str, _Read] = LRUCache(_MOST_KEPT, lambda read: len(read.rows))
_last_read_lock = threading.Lock()


def _rows(tx: Tx, stage: Stage) -> Mapping[str, MatchRow]:
    """By key, in playing order. Only the matches with a new revision are read again."""
    tx.flush()
    listed = tx.connection().scalar(_STAMPS, {"id": stage.id})
    stamps = set(listed.split(",") if listed else ())
    with _last_read_lock:
        known = _last_read.get(stage.id, _Read({}, {}))
    if stamps == known.key_by_stamp.keys():
        return known.rows
    fresh = {row.fixture.key: row for row in _fetch(tx, stamps - known.key_by_stamp.keys())}
    rows, keys = known.rows | fresh, known.key_by_stamp | {row.stamp: key for key, row in fresh.items()}
    for stamp in known.key_by_stamp.keys() - stamps:
        if (key := keys.pop(stamp)) not in fresh:
            del rows[key]
    if any(
        key not in known.rows or _IN_ORDER(row) != _IN_ORDER(known.rows[key]) for key, row in fresh.items()
    ):
        rows = {row.fixture.key: row for row in sorted(rows.values(), key=_IN_ORDER)}
    with _last_read_lock, suppress(ValueError):  # One that is too large is not kept.
        _last_read[stage.id] = _Read(rows, keys)
    return rows


def _fetch(tx: Tx, stamps: Iterable[str]) -> Iterator[MatchRow]:
    for ids in batches([stamp.partition(":")[0] for stamp in stamps]):
        entries: dict[str, list[str | None]] = defaultdict(list)
        for match_id, entry_id in tx.connection().execute(_SIDES, {"ids": ids}):
            entries[match_id].append(entry_id)
        for id, fixture, status, absent, result, *rest in tx.connection().execute(_ROWS, {"ids": ids}):
            seated = tuple(entries[id])
            record = Record(seated, result, True, absent if result else ())
            yield MatchRow._make((id, fixture, seated, status, absent, result, *rest, record))
