"""What the elimination formats share: places by how far each entry got, and the two-sided tree."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from msgspec import structs

from engine.formats.fixtures import Fixture, Place, Section, Source
from engine.formats.format import ClubsApart, Format
from engine.formats.lines import line_order
from engine.formats.stage import Entrant, Seating, Stage, Standing
from engine.formats.tiebreaks import Criterion, by_playoff, ranked
from engine.refusals import NotNow
from engine.words import _


class Bracket(Format, frozen=True, kw_only=True):
    """A format in which results decide who plays on."""

    bracket = True

    clubs_apart: ClubsApart = False

    def standings(self, stage: Stage, as_of: int | None = None) -> list[Standing]:
        return by_progress(stage, as_of)

    def admit(self, stage: Stage, late: Sequence[Entrant], into: str | None = None) -> list[Fixture]:
        """Late entries take the seats of withdrawn entries, then byes, the lowest seed's first."""
        fixtures = {seating.fixture.key: seating.fixture for seating in stage.seatings}
        seats = [seat for seat in _free_lines(stage) if into in (None, seat[0])]
        if len(seats) < len(late):
            if into or any(seating.has_started for seating in stage.seatings):
                raise NotNow(
                    _(
                        "The bracket has too few free lines. A late entry needs a bye, or the place of a "
                        "withdrawn entry, whose next match has not started."
                    )
                )
            return self._draw_again(stage, late)
        for entrant, (key, side) in zip(late, seats, strict=False):
            fixtures[key] = fixtures[key].with_slot(side, entrant.source)
        return list(fixtures.values())

    def _draw_again(self, stage: Stage, late: Sequence[Entrant]) -> list[Fixture]:
        return self.draw(structs.replace(stage, entrants=(*stage.entrants, *late), seatings=()))

    def _stops_at(self, stage: Stage) -> int:
        """Play stops once no more than this many are left. Where all go on, it is for their seeds."""
        if stage.is_last or self.qualify is None or self.qualify >= len(stage.still_in):
            return 1
        return self.qualify


def by_progress(stage: Stage, as_of: int | None) -> list[Standing]:
    """Those still in share the top. The rest go by the round they went out in, then their place there."""
    reached = _reached(stage, as_of)
    seeds = {s.entries[0]: s.fixture.step for s in stage.seatings if s.fixture.kind == "qualifier"}
    criteria = [Criterion("reached", lambda level: reached), by_playoff(stage, as_of)]
    order = sorted(reached, key=lambda entry: seeds.get(entry, inf))
    absent = {
        seating.entries[side]
        for seating in stage.seatings
        if seating.result and (as_of is None or seating.fixture.round <= as_of)
        for side in seating.result.absent
        if seating.fixture.round == reached.get(seating.entries[side] or "", _Reach(0)).round
    }
    # A final that nobody came to has no champion.
    return [
        structs.replace(row, rank=2) if row.rank == 1 and row.entry in absent else row
        for row in ranked(stage, order, criteria, defaultdict(dict))
    ]


class _Reach(NamedTuple):
    """How far an entry got. More is better."""

    round: float
    is_for_the_title: bool = True
    place: int = 0
    """Its place at that table, below zero."""


def _reached(stage: Stage, as_of: int | None) -> dict[str, _Reach]:
    reached = {entrant.id: _Reach(0) for entrant in stage.entrants}
    for seating in sorted(stage.seatings, key=lambda seating: seating.fixture.round):
        fixture = seating.fixture
        if not seating.is_match and fixture.kind != "qualifier":
            continue
        for_the_title = fixture.kind != "third_place"
        result = seating.result if as_of is None or fixture.round <= as_of else None
        for side, entry in enumerate(seating.entries):
            if entry is None or reached[entry].round == inf:
                continue
            if side in (result.absent if result else seating.absent if as_of is None else ()):
                reached[entry] = _Reach(fixture.round, for_the_title, -len(fixture.slots))
            elif result:
                reached[entry] = _Reach(fixture.round, for_the_title, -result.places[side])
            else:
                reached[entry] = _Reach(inf if for_the_title else fixture.round, for_the_title)
    return reached


def _free_lines(stage: Stage) -> list[tuple[str, int]]:
    committed: set[str] = set()
    for seating in sorted(stage.seatings, key=lambda seating: -seating.fixture.round):
        if seating.has_started or seating.fixture.key in committed:
            committed.update((seating.fixture.key, *seating.fixture.feeders))
    rank = {entrant.id: rank for rank, entrant in enumerate(stage.entrants)}

    def weakest_first(seating: Seating) -> int:
        return -min(rank[entry] for entry in seating.entries if entry)

    first = [s for s in stage.seatings if s.fixture.round == 1 and s.fixture.key not in committed]
    first.sort(key=weakest_first)
    return [(s.fixture.key, side) for s in first for side in s.absent] + [
        (s.fixture.key, side) for s in first for side in s.byes
    ]


def paired(sources: Sequence[Source], section: Section, step: int, round: int) -> list[Fixture]:
    """One round of a tree: neighbours meet, and somebody must win."""
    return [
        Fixture(
            key=f"{section}-{step}-{number}",
            round=round,
            number=number,
            slots=pair,
            cuts=(1,),
            section=section,
            step=step,
        )
        for number, pair in enumerate(zip(sources[::2], sources[1::2], strict=True), 1)
    ]


def placed(fixtures: Sequence[Fixture], place: int) -> list[Source]:
    return [Place(fixture.key, place) for fixture in fixtures]


def tree(lines: Sequence[Source], section: Section, until: int) -> list[list[Fixture]]:
    """The rounds in which winners meet, until no more than so many are left."""
    rounds: list[list[Fixture]] = []
    while len(lines) > until:
        rounds.append(paired(lines, section, len(rounds) + 1, len(rounds) + 1))
        lines = placed(rounds[-1], 1)
    return rounds


def qualifier(source: Source, seed: int, round: int, number: int, section: Section = "main") -> Fixture:
    return Fixture(
        key=f"qualifier-{seed}",
        round=round,
        number=number,
        slots=(source,),
        kind="qualifier",
        section=section,
        step=seed,
    )


def winners_qualify(matches: Sequence[Fixture], seeds_taken: int = 0) -> list[Fixture]:
    """Each is seeded by its line, so that a bracket which follows carries on from this one."""
    return [
        qualifier(Place(match.key), seeds_taken + rank + 1, match.round + 1, match.number, match.section)
        for match, rank in zip(matches, line_order(len(matches)), strict=True)
    ]
