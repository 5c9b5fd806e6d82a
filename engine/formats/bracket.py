"""What the elimination formats share: places by how far each entry got, and the two-sided tree."""

from collections.abc import Sequence
from math import inf

from msgspec import structs

from engine.formats.fixtures import Fixture, Place, Section, Source
from engine.formats.format import ClubsApart, Format
from engine.formats.stage import Entrant, Seating, Stage, Standing, shared_ranks
from engine.refusals import NotNow
from engine.words import _


class Bracket(Format, frozen=True, kw_only=True):
    """A format in which results decide who plays on."""

    bracket = True

    clubs_apart: ClubsApart = False

    def standings(self, stage: Stage, as_of: int | None = None) -> list[Standing]:
        """Those still in share the top. The rest go by the round they went out in, then their place there."""
        reached: dict[str, tuple[float, bool, int]] = {
            entrant.id: (0, False, 0) for entrant in stage.entrants
        }
        for seating in sorted(stage.seatings, key=lambda seating: seating.fixture.round):
            fixture = seating.fixture
            consolation = fixture.kind == "third_place"
            result = seating.result if as_of is None or fixture.round <= as_of else None
            for side, entry in enumerate(seating.entries):
                if entry is None or not seating.is_match or reached[entry][0] == -inf:
                    continue
                if side in (result.absent if result else seating.absent if as_of is None else ()):
                    reached[entry] = (-fixture.round, consolation, len(fixture.slots))
                elif result:
                    reached[entry] = (-fixture.round, consolation, result.places[side])
                else:
                    reached[entry] = (-fixture.round if consolation else -inf, consolation, 0)
        # A final that nobody came to has no champion.
        return [
            Standing(entry, max(rank, 2) if reached[entry][2] > 1 else rank)
            for entry, rank in shared_ranks(reached).items()
        ]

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
            return self.draw_again(stage, late)
        for entrant, (key, side) in zip(late, seats, strict=False):
            fixtures[key] = fixtures[key].with_slot(side, entrant.source)
        return list(fixtures.values())

    def draw_again(self, stage: Stage, late: Sequence[Entrant]) -> list[Fixture]:
        staying = [entrant for entrant in stage.entrants if entrant.id not in stage.out]
        return self.draw(structs.replace(stage, entrants=(*staying, *late), seatings=()))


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


def tree(lines: Sequence[Source], section: Section) -> list[list[Fixture]]:
    """The rounds in which winners meet until one is left."""
    rounds: list[list[Fixture]] = []
    while len(lines) > 1:
        rounds.append(paired(lines, section, len(rounds) + 1, len(rounds) + 1))
        lines = placed(rounds[-1], 1)
    return rounds
