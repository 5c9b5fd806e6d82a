"""Exchanging two entries in a draw, in any format."""

from engine.formats.fixtures import Fixture, Rank, Seed, Source
from engine.formats.format import Format
from engine.formats.stage import Seating, Stage
from engine.refusals import Impossible, NotNow
from engine.words import _

_Seats = list[tuple[Seating, int]]


def swap(format: Format, stage: Stage, one: str, other: str) -> list[Fixture]:
    """All of the stage's fixtures, with two entries in each other's seats. No result is touched.

    Entries that have not played exchange their whole draw, or their latest round where rounds are drawn one
    by one. In a bracket, two that wait in the same round may also exchange those seats.
    """
    if one == other:
        raise Impossible(_("Choose two different entries to swap."), "entries")
    latest = stage.last_round
    seatings = [s for s in stage.seatings if not format.by_round or s.fixture.round == latest]
    seats = [[(s, s.entries.index(entry)) for s in seatings if entry in s.entries] for entry in (one, other)]
    if not all(seats):
        raise Impossible(_("Both entries must be in the draw to be swapped."), "entries")

    if any(seating.has_started for own in seats for seating, _side in own):
        seats = [[(seating, side) for seating, side in own if seating.is_open] for own in seats]
        if not format.bracket or not _wait_in_one_round(*seats):
            raise NotNow(_("One of these entries has already played here. Swap entries that have not."))
    else:
        seats = [
            [(s, side) for s, side in own if isinstance(s.fixture.slots[side], Seed | Rank)] for own in seats
        ]

    fixtures = {seating.fixture.key: seating.fixture for seating in stage.seatings}
    for own, theirs in (seats, seats[::-1]):
        for seating, side in own:
            key = seating.fixture.key
            fixtures[key] = fixtures[key].with_slot(side, _source(theirs))
    return list(fixtures.values())


def _source(seats: _Seats) -> Source:
    seating, side = seats[0]
    return seating.fixture.slots[side]


def _wait_in_one_round(ones: _Seats, others: _Seats) -> bool:
    if not ones or not others:
        return False
    one, other = ones[0][0], others[0][0]
    rounds = {(s.fixture.round, s.fixture.section, s.fixture.kind) for s in (one, other)}
    # The sides of a double-elimination final say who is unbeaten.
    return len(rounds) == 1 and one is not other and not one.has_started and not other.has_started
