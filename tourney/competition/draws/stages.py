"""Reading a stage into the engine's terms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import bindparam, case, select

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
from tourney.storage.transaction import Tx

# Every result runs these, and building a statement costs more than running it.
_OWN = (Match.stage_id == bindparam("id"), Match.status != "void", Match.parent_id.is_(None))
_SIDES = select(Side.match_id, Side.entry_id).join(Match).where(*_OWN).order_by(Side.number)
_COLUMNS = select(Match.id, Match.fixture, Match.status, Match.absent, Match.result, Match.has_started)
_ROWS = _COLUMNS.add_columns(case((Match.seq == 0, Match.terms))).where(*_OWN)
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

    def is_reseated_by(self, seating: Seating) -> bool:
        now = (seating.entries, status_of(seating), seating.absent, seating.result)
        return not seating.has_started and (self.entries, self.status, self.absent, self.result) != now

    @property
    def record(self) -> Record:
        """What a withdrawal does to a match that has started is for `outcomes` to say, not the draw."""
        return Record(self.entries, self.result, True, self.absent if self.result else ())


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


def _rows(tx: Tx, stage: Stage) -> dict[str, MatchRow]:
    entries: dict[str, list[str | None]] = defaultdict(list)
    for match_id, entry_id in tx.execute(_SIDES, {"id": stage.id}):
        entries[match_id].append(entry_id)
    rows = [
        MatchRow._make((id, fixture, tuple(entries[id]), *rest))
        for id, fixture, *rest in tx.execute(_ROWS, {"id": stage.id})
    ]
    rows.sort(key=lambda row: (row.fixture.round, row.fixture.group, row.fixture.number, row.fixture.key))
    return {row.fixture.key: row for row in rows}
