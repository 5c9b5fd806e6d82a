from collections import Counter
from random import Random

import pytest

from engine.formats import Entrant, Rank, seeded, swap
from engine.refusals import NotNow
from tests.engine.formats.playing import Playing, field


def lines(bracket):
    return [entry for s in bracket.seatings.values() if s.fixture.round == 1 for entry in s.entries]


def from_groups(groups, each):
    ranks = [Rank(group, rank) for rank in range(1, each + 1) for group in range(1, groups + 1)]
    return [Entrant(f"{rank.group}.{rank.rank}", seed, origin=rank) for seed, rank in enumerate(ranks, 1)]


def test_of_six_seeds_the_top_two_rest():
    knockout = Playing("knockout", 6)
    assert knockout.round(1) == [("4", "5"), ("3", "6")]
    assert knockout.round(2) == [("1", None), ("2", None)]
    assert sum(seating.is_match for seating in knockout.seatings.values()) == 5


def test_of_three_entries_the_final_is_ready_after_the_only_semi_final():
    knockout = Playing("knockout", 3, third_place=True)
    knockout.play("Semi-final 2", 2, 1)
    assert (knockout["Final"].state, knockout["Final"].entries) == ("ready", ("1", "3"))


def test_the_top_seeds_meet_last_and_get_the_byes():
    for count in range(2, 70):
        drawn = lines(Playing("knockout", count))
        parts = 2
        while parts < len(drawn):
            top = [drawn.index(str(seed)) * parts // len(drawn) for seed in range(1, parts + 1)]
            assert len(set(top)) == parts
            parts *= 2
        rested = {int(drawn[at ^ 1]) for at, entry in enumerate(drawn) if entry is None}
        assert rested == set(range(1, len(drawn) - count + 1))


def test_unseeded_entries_are_drawn_below_the_seeds_by_the_recorded_lot():
    entrants = [Entrant("b", 7), Entrant("a", 2), *(Entrant(name) for name in "cdefghij")]
    order = seeded(entrants, lot=5)
    assert [entrant.id for entrant in order[:2]] == ["a", "b"]
    assert order == seeded(reversed(entrants), lot=5) != seeded(entrants, lot=6)


def test_each_quarter_has_one_entry_from_each_of_four_groups():
    drawn = lines(Playing("knockout", from_groups(4, 4)))
    for start in range(0, 16, 4):
        assert sorted(entry[0] for entry in drawn[start : start + 4]) == ["1", "2", "3", "4"]
    assert {(one[2], other[2]) for one, other in zip(drawn[::2], drawn[1::2], strict=True)} == {
        ("1", "4"),
        ("2", "3"),
    }


@pytest.mark.parametrize("groups", range(2, 17))
def test_two_from_one_group_can_meet_only_in_the_final(groups):
    drawn = lines(Playing("knockout", from_groups(groups, 2)))
    upper = [entry.split(".")[0] for entry in drawn[: len(drawn) // 2] if entry]
    assert len(set(upper)) == len(upper) == groups


@pytest.mark.parametrize("groups", range(2, 17))
def test_the_winners_of_the_first_two_groups_can_meet_only_in_the_final(groups):
    drawn = lines(Playing("knockout", from_groups(groups, 2)))
    assert (drawn[0], drawn[len(drawn) // 2]) == ("1.1", "2.1")


@pytest.mark.parametrize("each", [3, 4])
def test_group_rivals_never_meet_in_the_first_round(each):
    for groups in range(2, 13):
        for one, other in Playing("knockout", from_groups(groups, each)).round(1):
            assert one.split(".")[0] != other.split(".")[0]


def test_each_club_is_shared_evenly_at_every_level_and_seeds_stay_put():
    for lot in range(20):
        random = Random(lot)
        entrants = [*field(2), *(Entrant(f"x{n}", club=random.choice("ABCDEFG")) for n in range(30))]
        club = {entrant.id: entrant.club for entrant in entrants}
        drawn = lines(Playing("knockout", entrants, clubs_apart=True))
        assert (drawn[0], drawn[16]) == ("1", "2")
        for size in (16, 8, 4, 2):
            parts = [Counter(club[entry] for entry in drawn[at : at + size]) for at in range(0, 32, size)]
            for name in "ABCDEFG":
                assert max(part[name] for part in parts) - min(part[name] for part in parts) <= 1


def test_swapping_two_entries_that_have_not_played_leaves_a_result_standing():
    knockout = Playing("knockout", 8)
    knockout.play("Quarter-final 1", 1, 2)
    knockout.fixtures = swap(knockout.format, knockout.stage, "5", "7")
    assert knockout.round(1) == [("1", "8"), ("4", "7"), ("2", "5"), ("3", "6")]
    assert knockout["Semi-final 1"].entries == ("1", None)


def test_an_entry_that_has_played_is_not_swapped_into_an_earlier_round():
    knockout = Playing("knockout", 8)
    knockout.play("Quarter-final 1", 1, 2)
    with pytest.raises(NotNow, match="already played"):
        swap(knockout.format, knockout.stage, "1", "7")


def test_a_late_entry_takes_the_lowest_bye_whose_next_match_has_not_started():
    knockout = Playing("knockout", 5)
    knockout.start("Semi-final 2")
    knockout.admit("late")
    assert knockout["Quarter-final 1"].entries == ("1", "late")
    with pytest.raises(NotNow, match="too few free lines"):
        knockout.admit("later")


def test_a_full_bracket_that_has_not_begun_grows_for_a_late_entry():
    knockout = Playing("knockout", 4)
    knockout.admit("late")
    assert knockout.round(1) == [("4", "late")]


def test_beaten_semi_finalists_share_third_place_unless_they_play_for_it():
    shared, played = Playing("knockout", 6), Playing("knockout", 6, third_place=True)
    shared.play_by_seed()
    played.play_by_seed()
    assert list(shared.ranks().values()) == [1, 2, 3, 3, 5, 5]
    assert played.ranks() == {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 5}
    assert list(played.ranks(as_of=1).values()) == [1, 1, 1, 1, 5, 5]


def test_a_final_that_nobody_comes_to_has_no_champion():
    knockout = Playing("knockout", 2)
    knockout.play("Final", 2, 2, ending="double_walkover", absent=(0, 1))
    assert knockout.ranks() == {"1": 2, "2": 2}


@pytest.mark.parametrize(
    ("reset", "upset", "matches"), [(True, False, 10), (True, True, 11), (False, True, 10)]
)
def test_a_second_final_is_played_only_when_the_unbeaten_finalist_loses(reset, upset, matches):
    double = Playing("double_elimination", 6, reset=reset)
    double.play_by_seed(rounds=5)
    double.play("Final", *((2, 1) if upset else (1, 2)))
    double.play_by_seed()
    assert len(double.facts.records) == matches
    assert double.ranks()["2"] == (1 if upset and not reset else 2)


@pytest.mark.parametrize("count", [8, 16, 32, 64])
def test_the_first_losers_to_drop_cannot_meet_whom_they_beat(count):
    fixtures = {fixture.key: fixture for fixture in Playing("double_elimination", count).fixtures}

    def origins(key):
        return {key} if fixtures[key].round == 1 else set().union(*map(origins, fixtures[key].feeders))

    second = [f for f in fixtures.values() if (f.section, f.step) == ("losers", 2)]
    assert len(second) == count // 4
    for fixture in second:
        assert origins(fixture.feeders[0]).isdisjoint(origins(fixture.feeders[1]))
