"""Whole brackets, played at random and checked by rules that know nothing of how they were drawn."""

from collections import Counter
from random import Random

import pytest
from msgspec import structs

from engine.formats import Record, advance
from engine.match import Result
from tests.engine.formats.playing import Playing

BRACKETS = [
    ("heats", {}),
    ("heats", {"advance": 2}),
    ("heats", {"byes": True}),
    ("heats", {"advance": 2, "byes": True}),
    ("heats", {"wildcard": True}),
    ("knockout", {}),
    ("knockout", {"third_place": True}),
    ("double_elimination", {}),
    ("double_elimination", {"reset": False}),
]


def random_result(seating, random, absences=0.0):
    sides = range(len(seating.entries))
    absent = [s for s in sides if s in seating.absent or not seating.entries[s] or random.random() < absences]
    present = [side for side in sides if side not in absent]
    random.shuffle(present)
    places = tuple(present.index(side) + 1 if side in present else len(sides) for side in sides)
    ending = "played" if len(present) > 1 else random.choice(["walkover", "retirement", "disqualification"])
    return Result(
        places=places,
        ending=ending if present else "double_walkover",
        left=tuple(place * 10**6 + random.randrange(10**6) for place in places),
        absent=tuple(absent),
    )


def play_ready(bracket, random):
    ready = [seating for seating in bracket.seatings.values() if seating.state in ("ready", "playing")]
    played = {s.fixture.key: Record(s.entries, random_result(s, random)) for s in ready}
    bracket.facts = structs.replace(bracket.facts, records={**bracket.facts.records, **played})
    return ready


def check_seats(bracket):
    seatings = bracket.seatings.values()
    waiting = Counter(entry for s in seatings if s.is_open for entry in s.entries if entry)
    assert max(waiting.values(), default=1) == 1, "an entry is in two open matches"
    for seating in seatings:
        seated = [entry for entry in seating.entries if entry]
        assert len(seated) == len(set(seated)), "an entry meets itself"
        if seating.state in ("ready", "playing"):
            assert len(set(seated) - set(bracket.facts.out)) >= 2, "a match waits for nobody"
    if any(seating.is_open for seating in seatings):
        assert any(seating.state in ("ready", "playing") for seating in seatings), "the bracket is stuck"


def check_places(bracket):
    ranks = bracket.ranks()
    assert bracket.format.is_complete(bracket.stage)
    assert set(ranks) == {entrant.id for entrant in bracket.entrants}
    last = [seating for seating in bracket.seatings.values() if seating.is_match][-1]
    winners = [e for side, e in enumerate(last.entries) if last.result.places[side] == 1]
    barred = bracket.stage.disqualified
    assert {ranks[entry] for entry in barred} <= {len(ranks) - len(barred) + 1}
    if not barred.intersection(winners) and len(barred) < len(ranks):
        assert [entry for entry, rank in ranks.items() if rank == 1] == winners or (barred and not winners)
    return winners


def play_in_good_order(name, options, count):
    bracket, random = Playing(name, count, **options), Random(count)
    while play_ready(bracket, random):
        pass
    [champion] = check_places(bracket)
    records = bracket.facts.records.values()
    assert {entry for record in records for entry in record.entries} == set(bracket.ranks())
    defeats = Counter(r.entries[r.result.places.index(2)] for r in records)
    if name == "knockout":
        assert len(records) == count - 1 + (count > 3 and "third_place" in options)
    if name == "double_elimination" and not options:
        assert len(records) == 2 * count - 2 + defeats.pop(champion, 0)
        assert set(defeats.values()) == {2}


def play_a_bad_day(name, options, count):
    bracket, random = Playing(name, count, **options), Random(count)
    for _ in range(8):
        seatings = list(bracket.seatings.values())
        for seating in seatings:
            if seating.state in ("ready", "playing") and random.random() < 0.6:
                result = random_result(seating, random, 0.05) if random.random() < 0.8 else None
                bracket.facts = bracket.recorded(seating, result)
        check_seats(bracket)
        finished = [seating for seating in seatings if seating.state == "finished"]
        if finished and random.random() < 0.7:
            wrong = random.choice(finished)
            corrected = bracket.recorded(wrong, random_result(wrong, random))
            bracket.change(corrected, random.choice(["keep", "void"]))
        elif bracket.facts.out and random.random() < 0.5:
            bracket.change(structs.replace(bracket.facts, out={}))
        else:
            bracket.withdraw(
                random.choice(bracket.entrants).id, random.choice(["walkover", "disqualification"])
            )
        check_seats(bracket)
    while play_ready(bracket, random):
        check_seats(bracket)
    check_places(bracket)


@pytest.mark.parametrize(("name", "options"), BRACKETS)
def test_every_small_field_ends_with_one_champion(name, options):
    for count in range(2, 36):
        play_in_good_order(name, options, count)


@pytest.mark.parametrize(("name", "options"), BRACKETS)
def test_absences_and_corrections_never_double_an_entry_or_stall_a_bracket(name, options):
    for count in range(2, 33):
        play_a_bad_day(name, options, count)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["heats", "knockout", "double_elimination"])
def test_every_field_up_to_two_hundred_ends_with_one_champion_on_good_days_and_bad(name):
    variants = [options for format, options in BRACKETS if format == name]
    for count in range(26, 201):
        play_in_good_order(name, variants[0], count)
        play_a_bad_day(name, variants[count % len(variants)], count)


@pytest.mark.parametrize(("name", "options"), BRACKETS)
def test_following_each_result_locally_seats_the_stage_as_resolving_it_whole_does(name, options):
    for count in (3, 6, 11, 23):
        bracket, random = Playing(name, count, **options), Random(count)
        bracket.withdraw("2")
        followed = bracket.seatings
        while ready := [seating for seating in followed.values() if seating.state == "ready"]:
            seating = random.choice(ready)
            bracket.facts = bracket.recorded(seating, random_result(seating, random, 0.15))
            stale = [seating.fixture.key]
            while stale:
                key = stale.pop(0)
                feeders = {feeder: followed[feeder] for feeder in followed[key].fixture.feeders}
                before, followed[key] = followed[key], advance(followed[key], feeders, bracket.facts)
                if before != followed[key]:
                    stale += [fixture.key for fixture in bracket.fixtures if key in fixture.feeders]
            assert followed == bracket.seatings
