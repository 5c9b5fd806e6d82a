import json
from itertools import groupby
from pathlib import Path

import pytest

from engine.formats import Entrant, Wildcard, make_format, plans_for, slot_name, swap, wildcard_candidates
from engine.refusals import Impossible, NotNow
from tests.engine.formats.playing import Playing

CASES = json.loads((Path(__file__).parents[2] / "cases" / "heats.json").read_text(encoding="utf-8"))


def sizes(heats):
    return [[len(f.slots) for f in fixtures] for _, fixtures in groupby(heats.fixtures, lambda f: f.round)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: "{teams}-{advance}-{byes}".format(**case))
def test_table_sizes_are_the_agreed_ones(case):
    assert (
        sizes(Playing("heats", case["teams"], advance=case["advance"], byes=case["byes"])) == case["rounds"]
    )


def test_seeds_are_snaked_and_the_best_get_the_smaller_tables():
    assert Playing("heats", 10).round(1) == [("3", "4", "9", "10"), ("1", "6", "7"), ("2", "5", "8")]


def test_with_byes_the_top_seeds_sit_out_the_first_round():
    heats = Playing("heats", 6, byes=True)
    assert heats.round(1) == [("4", "5", "6")]
    assert heats["Final"].entries == ("1", "2", "3", None)


@pytest.mark.parametrize("byes", [False, True])
def test_teams_from_one_table_are_split_in_the_next_round(byes):
    for teams in range(9, 130):
        for fixture in Playing("heats", teams, advance=2, byes=byes).fixtures[:-1]:
            fed = [slot.fixture for slot in fixture.slots if hasattr(slot, "fixture")]
            assert len(fed) == len(set(fed)), teams


def test_the_top_four_seeds_can_all_reach_the_final():
    for teams in (13, 16, 23, 50, 64):
        heats = Playing("heats", teams)
        heats.play_by_seed()
        assert set(heats["Final"].entries) == {"1", "2", "3", "4"}


def test_clubmates_are_dealt_to_different_heats():
    entrants = [Entrant(str(n), club="ABCD"[n % 8 if n % 8 < 4 else 7 - n % 8]) for n in range(16)]
    club = {entrant.id: entrant.club for entrant in entrants}
    assert {len({club[e] for e in table}) for table in Playing("heats", entrants).round(1)} == {1}
    apart = Playing("heats", entrants, clubs_apart=True)
    assert {len({club[e] for e in table}) for table in apart.round(1)} == {4}


@pytest.mark.parametrize("advance", [1, 2])
def test_two_clubmates_are_kept_apart_until_the_final(advance):
    def meet_early(mates, **options):
        entrants = [Entrant(str(n), club="Rooks" if n in mates else None) for n in range(32)]
        reach = {}
        for fixture in Playing("heats", entrants, advance=advance, **options).fixtures:
            seeds = {int(slot.entry) for slot in fixture.slots if hasattr(slot, "entry")}
            reach[fixture.key] = seeds.union(*(reach[key] for key in fixture.feeders))
            if fixture.round < 3 and mates <= reach[fixture.key]:
                return True
        return False

    pairs = [{first, second} for first in (0, 5, 18) for second in range(32) if second != first]
    assert any(meet_early(mates) for mates in pairs)
    assert not any(meet_early(mates, clubs_apart=True) for mates in pairs)


def test_nobody_goes_on_from_a_tie_that_is_still_open():
    heats = Playing("heats", 16)
    heats.play("Heat 1", 3, 1, 4, 1, left=(3, 1, 5, 1))
    assert heats["Final"].entries == (None,) * 4


def test_a_tie_between_two_who_both_go_on_needs_no_deciding():
    heats = Playing("heats", 8)
    heats.play("Heat 1", 1, 1, 3, 4)
    assert set(heats["Final"].entries) == {"1", "4", None}


def test_the_rest_play_on_when_one_team_withdraws():
    heats = Playing("heats", 8)
    heats.withdraw("4")
    assert (heats["Heat 1"].state, heats["Heat 1"].absent) == ("ready", (1,))


def test_a_lone_team_wins_its_heat_and_the_second_place_stays_empty():
    heats = Playing("heats", 6)
    heats.withdraw("1")
    heats.withdraw("4")
    heats.play("Heat 2", 1, 2, 3)
    final = heats["Final"]
    assert (final.state, set(final.entries), len(final.absent)) == ("ready", {"5", "2", "3", None}, 1)


def test_the_wildcard_goes_to_the_runner_up_with_the_fewest_cookies_left():
    heats = Playing("heats", 9, wildcard=True)
    heats.play("Heat 1", 1, 2, 3, left=(0, 3, 5))
    heats.play("Heat 2", 1, 3, 2, left=(0, 4, 1))
    assert heats["Final"].entries[3] is None
    heats.play("Heat 3", 1, 2, 3, left=(0, 2, 5))
    assert heats["Final"].entries == ("1", "2", "3", "8")


def test_level_runners_up_wait_for_the_organizers_pick():
    heats = Playing("heats", 9, wildcard=True)
    for number in (1, 2, 3):
        heats.play(f"Heat {number}", 1, 2, 3, left=(0, min(number, 2) % 2 + 1, 5))
    final = heats["Final"]
    slot = final.fixture.slots[3]
    assert (final.state, wildcard_candidates(slot, heats.seatings)) == ("waiting", ["5", "4"])

    heats.fixtures[-1] = final.fixture.with_slot(3, Wildcard(slot.fixtures, pick="4"))
    assert heats["Final"].entries[3] == "4"


def test_empty_seats_say_whom_they_wait_for():
    heats = Playing("heats", 23)
    fixtures = {fixture.key: fixture for fixture in heats.fixtures}
    assert slot_name(heats["Semi-final 1"].fixture.slots[0], fixtures) == "Winner of Heat 1"
    assert slot_name(heats["Final"].fixture.slots[1], fixtures) == "Runner-up of Semi-final 1"


def test_the_shortest_plan_with_a_full_final_and_no_table_of_two_is_recommended():
    plans = plans_for(make_format("heats"), 17, tables=2)
    assert [(plan.matches, plan.sittings) for plan in plans] == [(8, 5), (11, 7), (6, 4), (8, 5)]
    [best] = [plan for plan in plans if plan.recommended]
    assert best.rounds == ((3,), (4, 4, 4, 4), (4, 4), (4,))


def test_of_two_plans_that_take_as_long_the_current_one_is_recommended():
    for options in ({}, {"byes": True}):
        [best] = [plan for plan in plans_for(make_format("heats", options), 13, 2) if plan.recommended]
        assert best.current


def test_three_teams_have_one_plan():
    assert [(plan.rounds, plan.recommended) for plan in plans_for(make_format("heats"), 3, tables=1)] == [
        (((3,),), True)
    ]


def test_a_team_moves_to_a_heat_with_a_free_seat_and_results_stand():
    heats = Playing("heats", 10)
    heats.play("Heat 3", 1, 2, 3)
    heats.fixtures = heats.format.move(heats.stage, "9", heats.key("Heat 2"))
    assert heats.round(1) == [("3", "4", "10"), ("1", "6", "7", "9"), ("2", "5", "8")]
    assert "2" in heats["Final"].entries


@pytest.mark.parametrize(
    ("entry", "into", "refusal", "reason"),
    [
        ("1", "Heat 1", NotNow, "Heat 1 is full"),
        ("1", "Heat 3", NotNow, "Heat 3 has started"),
        ("2", "Heat 2", NotNow, "Heat 3 has started"),
        ("1", "Heat 2", Impossible, "another heat"),
    ],
)
def test_a_move_is_refused_with_the_reason(entry, into, refusal, reason):
    heats = Playing("heats", 10)
    heats.start("Heat 3")
    with pytest.raises(refusal, match=reason):
        heats.format.move(heats.stage, entry, heats.key(into))


def test_a_late_team_takes_a_free_seat_in_a_heat_that_has_not_started():
    heats = Playing("heats", 10)
    heats.start("Heat 2")
    heats.admit("late")
    assert heats["Heat 3"].entries == ("2", "5", "8", "late")


def test_a_late_team_takes_the_seat_of_one_that_withdrew():
    heats = Playing("heats", 8)
    heats.withdraw("4")
    heats.admit("late")
    assert heats["Heat 1"].entries == ("1", "late", "5", "8")


def test_late_teams_open_a_new_heat_and_later_rounds_follow():
    heats = Playing("heats", 16)
    heats.play("Heat 1", 1, 2, 3, 4)
    heats.admit("x", "y", "z")
    assert sizes(heats) == [[4, 4, 4, 4, 3], [3, 2], [3]]
    assert heats["Heat 1"].state == "finished"
    assert heats["Heat 5"].entries == ("x", "y", "z")


def test_a_lone_late_team_is_joined_by_teams_from_full_heats():
    heats = Playing("heats", 12)
    heats.admit("late")
    assert sizes(heats) == [[4, 3, 3, 3], [4]]


def test_a_fifth_team_turns_a_final_into_heats():
    heats = Playing("heats", 4)
    heats.admit("late")
    assert sizes(heats) == [[3, 2], [3]]


def test_no_new_heat_opens_once_a_later_round_has_started():
    heats = Playing("heats", 8)
    heats.play_by_seed(rounds=1)
    heats.start("Final")
    with pytest.raises(NotNow, match="Final has started"):
        heats.admit("x", "y")


def test_no_new_heat_opens_if_it_would_leave_a_played_tie_undecided():
    heats = Playing("heats", 8)
    heats.play("Heat 1", 1, 1, 3, 4)
    with pytest.raises(NotNow, match="tie in Heat 1"):
        heats.admit("x", "y")


def test_teams_waiting_in_one_round_can_be_swapped():
    heats = Playing("heats", 32)
    heats.play_by_seed(rounds=1)
    heats.fixtures = swap(heats.format, heats.stage, "4", "3")
    assert heats.round(2) == [("1", "3", "5", "8"), ("2", "4", "6", "7")]


def test_places_go_by_the_round_reached_and_then_the_place_at_the_table():
    heats = Playing("heats", 8)
    heats.play_by_seed()
    assert heats.ranks() == {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 5, "7": 7, "8": 7}
    assert heats["Final"].fixture.cuts == (1, 2, 3)
