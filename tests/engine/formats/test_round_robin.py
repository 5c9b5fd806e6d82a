from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.formats.round_robin import RoundRobin, berger
from engine.refusals import Impossible
from tests.engine.formats.tables import Running


def matches(event):
    return [seating for seating in event.stage.seatings if seating.is_match]


def check_everyone_meets(event, legs):
    met = Counter(frozenset(match.entries) for match in matches(event))
    groups = event.format.groups_of(event.stage).values()
    assert sum(map(len, groups)) == len(event.entrants)
    assert met == {frozenset(pair): legs for group in groups for pair in combinations(group, 2)}
    assert max(Counter((m.fixture.round, entry) for m in matches(event) for entry in m.entries).values()) == 1


def test_six_entries_follow_the_berger_table():
    rounds = [" ".join(f"{a + 1}{b + 1}" for a, b in pairs) for pairs in berger(6)]
    assert rounds == ["16 25 34", "64 53 12", "26 31 45", "65 14 23", "36 42 51"]


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize("count", range(2, 14))
def test_everyone_meets_everyone_once_a_leg_with_the_break_balanced(count, legs):
    event = Running(RoundRobin(legs=legs), range(count)).draw()
    check_everyone_meets(event, legs)
    breaks = Counter(match.entries[match.fixture.breaker] for match in matches(event))
    assert all(abs(2 * breaks[entrant.id] - legs * (count - 1)) <= 1 for entrant in event.entrants)
    assert event.fixtures[-1].round == legs * (count - 1 + count % 2)


@pytest.mark.parametrize(
    ("names", "groups"), [("ABCDEFG", ["AF", "BE", "CDG"]), ("ABCDEFGHIJ", ["AFG", "BEH", "CDIJ"])]
)
def test_seeds_are_snaked_into_groups_with_a_table_each(names, groups):
    table = Running(RoundRobin(groups=3), names).draw().table()
    assert ["".join(row.entry for row in table if row.group == group) for group in (1, 2, 3)] == groups
    assert {row.rank for row in table} == {1}


def test_groups_of_one_and_endless_tables_are_refused():
    with pytest.raises(Impossible, match="5 entries cannot fill 3 groups"):
        Running(RoundRobin(groups=3), range(5)).draw()
    with pytest.raises(Impossible, match="Use groups or Swiss"):
        Running(RoundRobin(), range(1000)).draw()


@pytest.mark.parametrize("seed", range(16))
def test_late_entries_meet_their_whole_group_and_played_matches_stand(seed):
    lot = Random(seed)
    legs = lot.choice([1, 2])
    event = Running(RoundRobin(legs=legs, groups=lot.choice([1, 2])), range(lot.randint(6, 11))).draw()
    if seed % 2:
        event.play_round(1, lot)
    finished = [match for match in matches(event) if match.result]

    event.admit(*"XYZ"[: lot.randint(1, 3)])

    check_everyone_meets(event, legs)
    assert [match for match in matches(event) if match.result] == finished


def test_a_late_entry_can_be_put_in_a_chosen_group():
    event = Running(RoundRobin(groups=2), "ABCDEF").draw()
    event.admit("X", into=event.fixtures[-1].key)
    assert "X" in event.format.groups_of(event.stage)[2]
