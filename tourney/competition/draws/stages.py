"""Reading a stage into the engine's terms, and writing its seats back."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from engine import formats
from engine.formats import Entrant, Exit, Facts, Fixture, Format, Record, Seating, resolve
from engine.match import Result, conditions_of
from engine.refusals import NotNow
from engine.words import _
from tourney.competition.draws.tables import Draw, Feed
from tourney.competition.matches import seating as rows
from tourney.competition.matches.tables import Match, Side, Status
from tourney.entries.tables import Entry
from tourney.events.stages import format_of, stage_terms, tie_of
from tourney.events.tables import Competition, Stage
from tourney.storage.transaction import Tx

PODIUM = 3


class MatchRow(NamedTuple):
    """What a draw needs of a match, without the cost of loading it whole."""

    id: str
    fixture: Fixture
    entries: tuple[str | None, ...]
    status: Status
    absent: tuple[int, ...]
    result: Result | None
    has_started: bool


@dataclass(frozen=True)
class Drawn:
    """A stage as stored. One that has not been drawn has no `draw` and no rows."""

    stage: Stage
    format: Format
    draw: Draw | None
    rows: Mapping[str, MatchRow]
    facts: Facts

    @property
    def fixtures(self) -> list[Fixture]:
        return [row.fixture for row in self.rows.values()]

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return self.draw.entrants if self.draw else ()

    @property
    def match_ids(self) -> dict[str, str]:
        return {key: row.id for key, row in self.rows.items()}

    def now(self) -> formats.Stage:
        return self.seated(resolve(self.fixtures, self.facts), self.facts)

    def seated(self, seatings: Mapping[str, Seating], facts: Facts) -> formats.Stage:
        conditions, tie = conditions_of(stage_terms(self.stage)), tie_of(self.stage)
        return formats.Stage(
            self.entrants,
            tuple(seatings.values()),
            facts.out,
            lot=self.draw.lot if self.draw else 0,
            target=conditions.winning_score,
            games=conditions.games_to_win * (len(tie.rubbers) if tie else 1),
            playoffs=self.draw.playoffs if self.draw else (),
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


def load(tx: Tx, stage: Stage) -> formats.Stage:
    """The stage as the engine sees it, for standings and the like."""
    return read(tx, stage).now()


def places(tx: Tx, competition: Competition) -> list[formats.Standing]:
    """Every drawn entry's place over all stages, as things stand."""
    return formats.final_places([(format_of(stage), load(tx, stage)) for stage in drawn_stages(competition)])


def draw_of(tx: Tx, stage: Stage) -> Draw | None:
    return tx.scalar(select(Draw).where(Draw.stage_id == stage.id))


def read(tx: Tx, stage: Stage) -> Drawn:
    draw, found, format = draw_of(tx, stage), _rows(tx, stage), format_of(stage)
    later = next((one for one in drawn_stages(stage.competition) if one.number > stage.number), None)
    if later or format.by_round:
        # Once something has been drawn from a walkover, it stands even if the absent entry comes back.
        latest = max((row.fixture.round for row in found.values()), default=0)
        for key, row in found.items():
            if row.result and (later or row.fixture.round < latest):
                found[key] = row._replace(has_started=True)
    records = {
        key: Record(row.entries, row.result, row.status == "over")
        for key, row in found.items()
        if row.has_started
    }
    out = departures(
        tx.scalars(
            select(Entry).where(Entry.competition_id == stage.competition_id, Entry.left_at.is_not(None))
        )
    )
    if out and later and (onward := draw_of(tx, later)):
        # Whoever left after going on had still qualified.
        for entrant in onward.entrants:
            out.pop(entrant.id, None)
    facts = Facts(records, out, qualified(draw.entrants if draw else ()))
    return Drawn(stage, format, draw, found, facts)


def hold(tx: Tx, stage: Stage) -> Drawn:
    """Read a stage in order to change it. Its ready matches are locked, so that none starts meanwhile."""
    ready = select(Match.id).where(Match.stage_id == stage.id, Match.status == "ready").order_by(Match.id)
    tx.execute(ready.with_for_update(key_share=True))
    return read(tx, stage)


def qualified(entrants: Iterable[Entrant]) -> dict[formats.Rank, str]:
    return {entrant.origin: entrant.id for entrant in entrants if entrant.origin}


def departures(entries: Iterable[Entry]) -> dict[str, Exit]:
    gone = sorted(
        (entry for entry in entries if entry.left_at), key=lambda entry: (entry.left_at, entry.number)
    )
    return {entry.id: "disqualification" if entry.status == "disqualified" else "walkover" for entry in gone}


def store(tx: Tx, drawn: Drawn, seatings: Mapping[str, Seating], voided: Collection[str] = ()) -> None:
    """Make the stage's matches agree with these seats, writing only those that differ."""
    new = []
    for key, seating in seatings.items():
        row = drawn.rows.get(key)
        if row is None:
            new.append(seating)
        elif key in voided or (row.has_started and seating.state == "settled"):
            rows.void(tx, tx.lock(Match, row.id))
            new.append(seating)
        elif seating.has_started:
            if row.fixture != seating.fixture:
                rows.refit(tx.lock(Match, row.id), seating.fixture)
        elif differs(row, seating):
            rows.seat(tx, tx.lock(Match, row.id), seating)
    rows.create(tx, drawn.stage, new)
    rows.remove(tx, [row.id for key, row in drawn.rows.items() if key not in seatings])
    feeds = _feeds([seating.fixture for seating in seatings.values()])
    if feeds != _feeds(drawn.fixtures):
        stage = drawn.stage
        tx.execute(delete(Feed).where(Feed.stage_id == stage.id))
        where = {"event_id": stage.event_id, "stage_id": stage.id}
        if feeds:
            tx.execute(
                insert(Feed), [{**where, "feeder": feeder, "key": key} for feeder, key in sorted(feeds)]
            )
    tx.flush()


def differs(row: MatchRow, seating: Seating) -> bool:
    now = (seating.fixture, seating.entries, rows.status_of(seating), seating.absent, seating.result)
    return (row.fixture, row.entries, row.status, row.absent, row.result) != now


def _feeds(fixtures: Sequence[Fixture]) -> set[tuple[str, str]]:
    return {(feeder, fixture.key) for fixture in fixtures for feeder in fixture.feeders}


def _rows(tx: Tx, stage: Stage) -> dict[str, MatchRow]:
    counted = (Match.stage_id == stage.id, Match.status != "void")
    own = (*counted, Match.parent_id.is_(None))
    entries: dict[str, list[str | None]] = defaultdict(list)
    sides = select(Side.match_id, Side.entry_id).join(Match).where(*own).order_by(Side.number)
    for match_id, entry_id in tx.execute(sides):
        entries[match_id].append(entry_id)
    ties = (
        set(tx.scalars(select(Match.parent_id).where(*counted, Match.seq > 0)))
        if stage.tie is not None
        else set()
    )

    started = (Match.seq > 0) | (Match.result_version > 0)
    query = select(Match.id, Match.fixture, Match.status, Match.absent, Match.result, started).where(*own)
    found = [
        MatchRow(
            id,
            fixture,
            tuple(entries[id]),
            status,
            absent,
            result,
            has_started or (id in ties and not result),
        )
        for id, fixture, status, absent, result, has_started in tx.execute(query)
    ]
    found.sort(key=lambda row: (row.fixture.round, row.fixture.group, row.fixture.number, row.fixture.key))
    return {row.fixture.key: row for row in found}
