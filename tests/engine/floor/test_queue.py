from datetime import date, time, timedelta
from itertools import combinations
from random import Random
from zoneinfo import ZoneInfo

import pytest

from engine.floor import Pending, Playing, Round, Wait, daily_hours, holds, queue
from engine.refusals import Impossible
from tests.engine.floor.days import at, hall, knockout, play, rounds

SINGLES = Pending("singles", 20, ("asha", "ravi"))
DOUBLES = Pending("doubles", 20, ("asha", "mei", "omar", "tom"))
OTHER = Pending("other", 20, ("uma", "vik"))


def test_a_person_with_two_matches_ready_is_called_to_one():
    turn = queue(hall(3, [SINGLES, DOUBLES, OTHER]))

    assert turn.calls == {"singles": "1", "other": "2"}
    assert turn.waits == {"doubles": Wait("people", ("asha",), ("singles",))}


def test_either_of_a_persons_matches_may_be_called_by_hand_until_one_is():
    assert holds(hall(2, [SINGLES, DOUBLES])) == {}
    assert holds(hall(2, [SINGLES], playing=[Playing(DOUBLES, None, at(9))]))["singles"].matches == (
        "doubles",
    )


def test_a_player_gets_their_whole_rest():
    def turn(now):
        return queue(hall(1, [SINGLES], now, rest=10, last_finish={"asha": at(14), "ravi": at(13)}))

    assert turn(at(14, 9)).waits == {"singles": Wait("rest", ("asha",), until=at(14, 10))}
    assert turn(at(14, 10)).calls == {"singles": "1"}


def test_the_wait_that_ends_last_is_the_one_given():
    late = Pending("late", 20, ("asha",), not_before=at(14))

    turn = queue(hall(1, [late, OTHER], rest=10, last_finish={"asha": at(9)}))

    assert turn.waits == {"late": Wait("not_before", until=at(14))}
    assert turn.calls == {"other": "1"}


def test_the_first_match_goes_and_the_rest_wait_for_a_table():
    turn = queue(hall(2, [Pending("final", 20), SINGLES], out_of_use=frozenset("1")))

    assert (turn.calls, turn.waits) == ({"final": "2"}, {"singles": Wait("table")})
    assert queue(hall(1, [SINGLES], out_of_use=frozenset("1"))).waits == {"singles": Wait("out_of_use")}


def test_a_match_waits_for_its_feeders_and_for_the_round_before():
    first = Pending("first", 20, round=Round("swiss", 1))
    pending = [Pending("final", 20, after=("first", "done")), Pending("second", 20, round=Round("swiss", 2))]

    waits = queue(hall(3, pending, playing=[Playing(first, "1", at(9))])).waits

    assert waits == {"final": Wait("result", matches=("first",)), "second": Wait("round", matches=("first",))}


@pytest.mark.parametrize(("now", "until"), [(at(8), at(9)), (at(13), at(9, day=2)), (at(13, day=2), None)])
def test_nothing_is_called_outside_the_playing_hours(now, until):
    hours = [(at(9), at(13)), (at(9, day=2), at(13, day=2))]

    assert queue(hall(1, [SINGLES], now, hours=hours)).waits == {"singles": Wait("hours", until=until)}


def test_hours_are_the_venues_and_may_run_past_midnight():
    breaks = [(time(0, 30), time(1)), (time(20, 30), time(21, 30)), (time(12), time(13))]

    spans = daily_hours([date(2026, 3, 1)], time(18, 30), time(2), ZoneInfo("Asia/Kolkata"), breaks)

    assert spans == [(at(13), at(15)), (at(16), at(19)), (at(19, 30), at(20, 30))]


def test_a_match_of_no_length_is_refused():
    with pytest.raises(Impossible, match="must last"):
        Pending("never", 0)


def test_rounds_move_people_across_the_tables():
    pairs = [(f"a{n}", f"b{n}") for n in range(4)]
    matches = [Pending(f"{r}{p}", 15, p, round=Round("league", r)) for r in range(4) for p in pairs]

    floor, _ = play(hall(4, matches), lambda match: 15)

    assert all(sorted(tables) == ["1", "2", "3", "4"] for tables in floor.visits.values())


@pytest.mark.parametrize("seed", range(12))
def test_a_whole_day_plays_every_match_once_and_breaks_no_promise(seed):
    random = Random(seed)
    people = [f"p{n}" for n in range(16)]
    matches = knockout("doubles", list(zip(people[::2], people[1::2], strict=True)), 30)
    matches += rounds("swiss", people[4:], 3, 20, random)
    hours = daily_hours([date(2026, 3, d) for d in range(1, 9)], time(9), time(12), at(9).tzinfo)
    rest = random.choice([0, 10])
    start = hall(random.randint(2, 6), matches, rest=rest, hours=hours, out_of_use=frozenset("2"))

    _, log = play(start, lambda match: random.uniform(5, 40))

    assert sorted(match.id for match, *_ in log) == sorted(match.id for match in matches)
    assert all(table != "2" and 9 <= began.hour < 12 for _, table, began, _ in log)
    for (one, table, _, ended), (later, later_table, began, _) in combinations(log, 2):
        assert later.id not in one.after
        if set(one.people) & set(later.people):
            assert began >= ended + timedelta(minutes=rest)
        if table == later_table or (one.round and later.round and one.round != later.round):
            assert began >= ended
