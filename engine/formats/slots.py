"""Who sits where, worked out from the results alone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from math import inf
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec import Struct

from engine.formats.fixtures import Bye, Fixture, Place, Rank, Seed, Source, Wildcard
from engine.formats.stage import Exit, Seating, SeatingState
from engine.match import Ending, Result
from engine.match.places import open_tie


class Record(Struct, frozen=True):
    """A match that has started: who really sat there, and the result once it is confirmed."""

    entries: tuple[str | None, ...]
    result: Result | None = None
    is_over: bool = False
    """Play has ended and waits to be confirmed, so a withdrawal no longer settles it."""
    absent: tuple[int, ...] = ()
    """The sides whose leaving the competition gave the result."""


class Facts(Struct, frozen=True):
    """Everything that has happened which bears on a stage's seats."""

    records: Mapping[str, Record] = {}
    """By fixture key."""
    out: Mapping[str, Exit] = {}
    """Entries that have left the competition."""
    qualified: Mapping[Rank, str] = {}


class _Seat(NamedTuple):
    entry: str | None = None
    why: Literal["waiting", "bye", "vacant", "disqualified"] | None = None


_WAITING, _BYE, _VACANT = _Seat(why="waiting"), _Seat(why="bye"), _Seat(why="vacant")
_Claims = dict[str, tuple[str | None, ...]]


def resolve(fixtures: Iterable[Fixture], facts: Facts) -> dict[str, Seating]:
    """Seat a whole stage. A match that has started stays as it was played."""
    return _resolve(fixtures, facts, None)


def resolve_with_claims(fixtures: Iterable[Fixture], facts: Facts) -> tuple[dict[str, Seating], _Claims]:
    """Also, for each started match, who would sit there if it had not started."""
    claims: _Claims = {}
    return _resolve(fixtures, facts, claims), claims


def _resolve(fixtures: Iterable[Fixture], facts: Facts, claims: _Claims | None) -> dict[str, Seating]:
    in_order = sorted(fixtures, key=attrgetter("round"))
    held, played_until = cache(partial(_held, in_order, facts)), _played_until(in_order, facts)
    seatings: dict[str, Seating] = {}
    for fixture in in_order:
        record, seats = facts.records.get(fixture.key), []
        if record is None:
            seats = [
                _stand_in(slot, held()[_origin(slot)], seatings, facts)
                if isinstance(slot, Place | Rank)
                else _seat(slot, seatings, facts)
                for slot in fixture.slots
            ]
        elif claims is not None or record.result is None:
            seats = [_seat(slot, seatings, facts) for slot in fixture.slots]
            if claims is not None:
                claims[fixture.key] = (
                    tuple(seat.entry for seat in seats) if _needed(fixture, seatings) else ()
                )
        seatings[fixture.key] = _seating(fixture, seats, seatings, facts, played_until)
    return seatings


def advance(seating: Seating, feeders: Mapping[str, Seating], facts: Facts) -> Seating:
    """Bring one fixture up to date from its feeders alone, however large the stage.

    This follows play forwards, so seats already taken stay taken. `facts` needs only this fixture's record
    and the entries that are out. Whatever changes the past goes through `impact`.
    """
    fixture = seating.fixture
    seats = []
    for slot, entry in zip(fixture.slots, seating.entries, strict=True):
        seat = _seat(slot, feeders, facts)
        seats.append(seat if entry in (None, seat.entry) else _Seat(entry))
    return _seating(fixture, seats, feeders, facts, {})


def wildcard_candidates(slot: Wildcard, feeders: Mapping[str, Seating]) -> list[str] | None:
    """The runners-up who are level on the fewest men left, or None until every table has finished."""
    left: dict[str, float] = {}
    for key in slot.fixtures:
        result = feeders[key].result
        if result is None:
            return None
        behind = [side for side in _finishing_order(result)[1:] if side not in result.absent]
        for side in behind:
            entry = feeders[key].entries[side]
            if entry and result.places[side] == result.places[behind[0]]:
                left[entry] = result.left[side] if result.left else inf
    return [entry for entry, men in left.items() if men == min(left.values())]


def _held(in_order: Sequence[Fixture], facts: Facts) -> dict[str | None, dict[str | None, Source]]:
    """By where they came from, the entries of matches that have started, each with the source it sits for."""
    held: dict[str | None, dict[str | None, Source]] = defaultdict(dict)
    byes: dict[str, list[Source]] = {}

    def behind_byes(slot: Source) -> Source:
        if isinstance(slot, Place) and slot.fixture in byes:
            return next(iter(byes[slot.fixture][slot.place - 1 :]), Bye())
        return slot

    for fixture in in_order if facts.records else ():
        sources = [behind_byes(slot) for slot in fixture.slots]
        if record := facts.records.get(fixture.key):
            for source, entry in zip(sources, record.entries, strict=True):
                if entry and isinstance(source, Place | Rank):
                    held[_origin(source)][entry] = source
        elif len(live := [source for source in sources if not isinstance(source, Bye)]) < 2:
            byes[fixture.key] = [*live]
    return held


def _played_until(in_order: Sequence[Fixture], facts: Facts) -> dict[str | None, int]:
    """For each entry that has left, the last round that it reached through a bracket and began to play."""
    return {
        entry: fixture.round
        for fixture in (in_order if facts.out else ())
        if fixture.key in facts.records and fixture.feeders
        for entry in facts.records[fixture.key].entries
        if entry in facts.out
    }


def _origin(slot: Place | Rank) -> str | None:
    return slot.fixture if isinstance(slot, Place) else None


def _stand_in(
    slot: Source, held: Mapping[str | None, Source], feeders: Mapping[str, Seating], facts: Facts
) -> _Seat:
    """A match kept after a correction may hold the entry due here. Its seat goes to the one it displaced."""
    seat = _seat(slot, feeders, facts)
    for _ in held:
        if held.get(seat.entry, slot) == slot:  # Through a bye, it may be held for this very seat.
            break
        seat = _seat(held[seat.entry], feeders, facts)
    return seat


def _seat(slot: Source, feeders: Mapping[str, Seating], facts: Facts) -> _Seat:
    match slot:
        case Seed():
            return _Seat(slot.entry)
        case Bye():
            return _BYE
        case Rank():
            return _Seat(facts.qualified[slot]) if slot in facts.qualified else _WAITING
        case Place():
            return _placed(feeders[slot.fixture], slot.place, facts)
        case Wildcard():
            level = wildcard_candidates(slot, feeders)
            if level is None:
                return _WAITING
            if len(level) > 1:
                level = (
                    [slot.pick]
                    if slot.pick and slot.pick in level
                    else [e for e in level if e not in facts.out]
                )
            return _WAITING if len(level) > 1 else _Seat(level[0]) if level else _VACANT


def _placed(feeder: Seating, place: int, facts: Facts) -> _Seat:
    if feeder.state == "bye":
        return _passed_through(feeder, place, facts)
    result = feeder.result
    if result is None or open_tie(result, feeder.fixture.cuts):
        return _WAITING
    side = _finishing_order(result)[place - 1]
    entry = feeder.entries[side]
    if entry and side not in result.absent:
        return _Seat(entry)
    # Missing one match is one defeat: the loser still drops to wherever losers go.
    if entry and place == len(feeder.entries) and len(result.absent) == 1:
        return _Seat(entry, "disqualified" if result.ending == "disqualification" else None)
    return _VACANT


def _passed_through(bye: Seating, place: int, facts: Facts) -> _Seat:
    sides = [side for side in range(len(bye.entries)) if side not in bye.byes]
    if place > len(sides):
        return _BYE
    entry, absent = bye.entries[sides[0]], sides[0] in bye.absent
    if entry is None:
        return _VACANT if absent else _WAITING
    return _Seat(entry, "disqualified" if absent and entry not in facts.out else None)


def _finishing_order(result: Result) -> list[int]:
    return sorted(range(len(result.places)), key=lambda side: (side in result.absent, result.places[side]))


def _needed(fixture: Fixture, feeders: Mapping[str, Seating]) -> bool:
    """A second final is played only when the unbeaten finalist, on side 0, has lost the first."""
    if fixture.kind != "reset":
        return True
    first = feeders[fixture.feeders[0]]
    if first.result is None:
        return True
    beaten = first.result.places[1] < first.result.places[0]
    return beaten and first.state == "finished" and first.result.ending != "disqualification"


def _seating(
    fixture: Fixture,
    seats: Sequence[_Seat],
    feeders: Mapping[str, Seating],
    facts: Facts,
    played_until: Mapping[str | None, int],
) -> Seating:
    record = facts.records.get(fixture.key)
    if record and record.result:
        return Seating(fixture, record.entries, "finished", record.result, record.absent)
    if record:
        seats = [
            seat if entry and seat.entry == entry else _Seat(entry, None if entry else "vacant")
            for seat, entry in zip(seats, record.entries, strict=True)
        ]
    elif not _needed(fixture, feeders):
        return Seating(fixture, (None,) * len(seats), "unneeded")

    byes = tuple(side for side, seat in enumerate(seats) if seat.why == "bye")
    absent = tuple(
        side
        for side, seat in enumerate(seats)
        if seat.why in ("vacant", "disqualified") or seat.entry in facts.out
    )
    state: SeatingState = "playing" if record else "ready"
    result = None
    if len(seats) - len(byes) < 2:
        state = "bye"
    elif _WAITING in seats:
        state = "waiting"
    elif len(seats) - len(byes) - len(absent) < 2 and not (record and record.is_over):
        if len(byes) + len(absent) == len(seats):
            # Whoever played on furthest from here had won this match before leaving.
            reached = {side: played_until.get(seats[side].entry, 0) for side in absent}
            stayed = [side for side in absent if fixture.round < reached[side] == max(reached.values())]
            absent = tuple(side for side in absent if [side] != stayed)
        state, result = "settled", _walkover(seats, absent, facts.out, "retirement" if record else "walkover")
    return Seating(fixture, tuple(seat.entry for seat in seats), state, result, absent, byes)


def _walkover(
    seats: Sequence[_Seat], absent: Sequence[int], out: Mapping[str, Exit], ending: Ending
) -> Result:
    """The side left standing wins. With none left, nobody does."""
    sides = range(len(seats))
    away = tuple(side for side in sides if side in absent or seats[side].why == "bye")
    if len(away) == len(seats):
        return Result(places=(len(seats),) * len(seats), ending="double_walkover", absent=away)
    if any(
        seats[s].why == "disqualified" or out.get(seats[s].entry or "") == "disqualification" for s in away
    ):
        ending = "disqualification"
    return Result(places=tuple(2 if side in away else 1 for side in sides), ending=ending, absent=away)
