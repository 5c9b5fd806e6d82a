from datetime import timedelta
from random import Random

import pytest
from msgspec.structs import replace

from engine.floor import Pending, Playing, Wait, forecast, holds, queue
from tests.engine.floor.days import at, hall

SHOW = Pending("show", 20, ("asha", "ravi"), at=at(10), table="1")
OTHER = Pending("other", 20, ("uma", "vik"), timed=True)
DOUBLES = Pending("doubles", 20, ("asha", "mei", "omar", "tom"), timed=True)


def floor_at(now, tables, pending, **more):
    return replace(hall(tables, pending, **more), now=now)


def test_a_fixed_match_waits_for_its_time():
    assert queue(floor_at(at(9, 59), 2, [SHOW])).waits == {"show": Wait("fixed", until=at(10))}


def test_at_its_time_it_goes_first_and_to_its_table():
    turn = queue(floor_at(at(10), 2, [DOUBLES, OTHER, replace(SHOW, table="2")]))

    assert list(turn.calls.items()) == [("show", "2"), ("other", "1")]


def test_its_table_goes_only_to_a_match_that_will_be_over_in_time():
    assert queue(floor_at(at(9, 40), 1, [OTHER, SHOW])).calls == {"other": "1"}
    assert holds(floor_at(at(9, 41), 1, [OTHER, SHOW]))["other"] == Wait("kept", until=at(10))
    assert queue(floor_at(at(9, 41), 2, [OTHER, SHOW])).calls == {"other": "2"}


def test_its_players_are_kept_with_time_to_rest():
    assert queue(floor_at(at(9, 30), 2, [DOUBLES, SHOW], rest=10)).calls == {"doubles": "1"}
    wait = queue(floor_at(at(9, 31), 2, [DOUBLES, SHOW], rest=10)).waits["doubles"]
    assert wait == Wait("kept", ("asha",), until=at(10))


def test_the_table_stays_kept_while_the_fixed_match_is_late():
    floor = floor_at(at(10, 5), 2, [OTHER, SHOW], playing=[Playing(DOUBLES, "2", at(9, 30))])

    assert queue(floor).waits["other"] == Wait("kept")


def test_a_match_that_the_fixed_one_waits_for_is_not_held_back():
    final = replace(SHOW, after=("other",))

    assert queue(floor_at(at(9, 55), 1, [OTHER], ahead=[OTHER, final])).calls == {"other": "1"}


def test_a_match_waits_for_its_own_table_unless_that_is_out_of_use():
    floor = floor_at(at(10), 2, [SHOW])

    assert holds(replace(floor, playing=[Playing(OTHER, "1", at(9, 50))])) == {"show": Wait("own_table")}
    assert queue(replace(floor, out_of_use=frozenset("1"))).calls == {"show": "2"}


def test_the_forecast_plays_what_fits_before_a_fixed_match_and_the_rest_after():
    last = Pending("last", 20, timed=True)
    seen = forecast(floor_at(at(9, 25), 1, [OTHER, last, replace(SHOW, timed=True)]))

    assert (seen.starts["other"], seen.starts["show"]) == (at(9, 25), at(10))
    assert abs(seen.starts["last"] - at(10, 20)) < timedelta(minutes=1)


@pytest.mark.parametrize("seed", range(20))
def test_no_mix_of_fixed_matches_stops_the_day(seed):
    random = Random(seed)
    pending = [
        Pending(
            str(number),
            20,
            tuple(random.sample("abcdefgh", 2)),
            after=tuple(map(str, random.sample(range(number), min(number, random.randrange(3))))),
            at=random.choice([None, at(9, random.randrange(60)), at(11)]),
            table=random.choice([None, "1", "2"]),
        )
        for number in range(15)
    ]
    floor = floor_at(at(9), 3, pending, rest=5)

    seen = forecast(floor)
    assert all(seen.starts[one.id] >= one.at for one in pending if one.at)
    assert all(seen.tables[one.id] == one.table for one in pending if one.table)
    for _ in range(30):
        called = queue(floor).calls
        left = [one for one in floor.pending if one.id not in called]
        floor = replace(floor, now=floor.now + timedelta(minutes=20), pending=left)
    assert not floor.pending
