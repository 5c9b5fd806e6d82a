"""The matches that a stage will have, before they are drawn. It reads no database, so a worker can run it."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.floor import Pending, Round
from engine.formats import Entrant, Facts, Format, Stage, resolve

People = tuple[str, ...]
MatchIds = tuple[str, ...]
_ROUNDS_IN_A_STAGE = 10_000


class Outline(Struct, frozen=True, kw_only=True):
    """What the floor needs to know about a stage. `model` is any one of its matches."""

    competition: str
    number: int
    format: Format
    is_last: bool
    model: Pending
    rubbers: int = 0
    in_step: bool = False
    """Whether each round waits for the whole of the one before."""
    times: dict[int, datetime] = {}
    """Of the rounds that are fixed."""

    def round(self, number: int) -> Round:
        """Numbered through the competition, so that a stage also waits for the one before."""
        return Round(self.competition, self.number * _ROUNDS_IN_A_STAGE + (number if self.in_step else 0))

    def matches(self, id: str, round: int, sides: Sequence[People], after: MatchIds = ()) -> list[Pending]:
        """One match, or the rubbers of a tie whose line-ups are unknown, taken to go two at a time."""
        match = replace(self.model, id=id, round=self.round(round), after=after, at=self.times.get(round))
        if not self.rubbers:
            return [replace(match, people=tuple(person for side in sides for person in side))]
        return [
            replace(match, id=f"{id}/{n}", people=tuple(f"{side[0]}/{n % 2}" for side in sides if side))
            for n in range(self.rubbers)
        ]


def stand_ins(outline: Outline, count: int) -> list[People]:
    return [(f"{outline.competition}/{outline.number}/{n}",) for n in range(count)]


def project(
    outline: Outline, field: Sequence[People], rounds_drawn: int = 0, first_field: int | None = None
) -> list[Pending]:
    """What is still to be drawn in a stage. A field that its format cannot take is refused."""
    prefix = f"{outline.competition}/{outline.number}"
    if outline.format.by_round:
        return [
            match
            for number in range(rounds_drawn + 1, outline.format.rounds_for(first_field or len(field)) + 1)
            for board, pair in enumerate(_any_pairing(field, number))
            for match in outline.matches(f"{prefix}/{number}/{board}", number, pair)
        ]
    if rounds_drawn:
        return []
    entrants = tuple(Entrant(str(number)) for number in range(len(field)))
    matches: list[Pending] = []
    sends: dict[str, MatchIds] = {}
    for key, seating in resolve(
        outline.format.draw(Stage(entrants, is_last=outline.is_last)), Facts()
    ).items():
        sends[key] = waits_for(seating.fixture.feeders, sends)
        if seating.is_open:
            sides = [field[int(entry)] for entry in seating.entries if entry]
            made = outline.matches(f"{prefix}/{key}", seating.fixture.round, sides, sends[key])
            sends[key] = tuple(match.id for match in made)
            matches += made
    return matches


def waits_for(feeders: Sequence[str], sends: Mapping[str, MatchIds]) -> MatchIds:
    """`sends` has the matches behind each key. A bye stands for the matches that feed it."""
    return tuple(id for key in feeders for id in sends.get(key, ()))


def _any_pairing(field: Sequence[People], round: int) -> Iterator[tuple[People, People]]:
    """A different one each round, so that who played last is not always who plays first."""
    turn = round * (len(field) // 3 + 1) % max(len(field), 1)
    order = [*field[turn:], *field[:turn]]
    return zip(order[: len(order) // 2], order[len(order) // 2 :], strict=False)
