"""A bracket that another stage follows."""

from random import Random

import pytest
from msgspec import structs

from engine.formats import PlayoffNeeded, final_places, make_format, plans_for, qualifiers, requalified
from engine.refusals import Impossible
from tests.engine.formats.playing import Playing
from tests.engine.formats.test_whole_brackets import BRACKETS, check_seats, play_ready


def through(bracket, *playoffs):
    return [e.id for e in qualifiers(bracket.format, structs.replace(bracket.stage, playoffs=playoffs))]


def test_a_knockout_in_two_stages_is_the_same_bracket_as_in_one():
    whole, early = Playing("knockout", 13), Playing("knockout", 13, qualify=4)
    for bracket in (whole, early):
        bracket.play("Round of 16, match 2", 1, 2)
        bracket.play("Quarter-final 1", 2, 1)
        bracket.play_by_seed()
    late = Playing("knockout", qualifiers(early.format, early.stage))

    assert late.round(1) == whole.round(3) == [("8", "4"), ("2", "3")]
    assert len(early.facts.records) + len(late.fixtures) == 12
    late.play("Semi-final 1", 2, 1)
    late.play("Semi-final 2", 1, 2)
    late.play("Final", 2, 1)
    places = final_places([(early.format, early.stage), (late.format, late.stage)])
    assert {row.entry: row.rank for row in places} == whole.ranks()


@pytest.mark.parametrize("stage", [{"qualify": 4, "is_last": True}, {"qualify": 8}, {"qualify": 1}])
def test_a_last_stage_or_one_that_sends_on_everyone_is_played_to_its_final(stage):
    assert Playing("knockout", 8, **stage).fixtures == Playing("knockout", 8).fixtures


def test_places_that_are_left_go_to_the_last_knocked_out_after_a_play_off():
    knockout = Playing("knockout", 8, qualify=5)
    knockout.play_by_seed()
    with pytest.raises(PlayoffNeeded):
        through(knockout)
    playoff = ("7", "5", "6", "8")
    assert through(knockout, playoff) == ["1", "2", "3", "4", "7"]
    table = knockout.format.standings(structs.replace(knockout.stage, playoffs=(playoff,)))
    assert [(row.entry, row.rank) for row in table[3:6]] == [("4", 1), ("7", 5), ("5", 6)]


def test_the_match_for_third_place_is_played_in_the_stage_that_has_the_semi_finals():
    knockout = Playing("knockout", 8, qualify=3, third_place=True)
    knockout.play_by_seed()
    assert (through(knockout), len(knockout.facts.records)) == (["1", "2", "3"], 7)
    with pytest.raises(Impossible, match="stops before its semi-finals"):
        Playing("knockout", 8, qualify=4, third_place=True)


def test_double_elimination_seeds_the_unbeaten_above_the_others():
    double = Playing("double_elimination", 8, qualify=4)
    double.play_by_seed()
    assert (set(through(double)[:2]), set(through(double)[2:])) == ({"1", "2"}, {"3", "4"})


def test_teams_with_a_bye_and_the_wildcard_qualify_from_heats():
    rested, wild = Playing("heats", 6, byes=True, qualify=4), Playing("heats", 9, wildcard=True, qualify=4)
    rested.play("Heat 1", 3, 2, 1)
    for number in (1, 2, 3):
        wild.play(f"Heat {number}", 1, 2, 3, left=(0, 4 - number, 5))
    assert (through(rested), through(wild)) == (["1", "2", "3", "6"], ["1", "2", "3", "4"])


def test_a_late_heat_moves_the_point_at_which_heats_stop():
    heats = Playing("heats", 16, qualify=4)
    heats.admit("x", "y", "z")
    assert [fixture.round for fixture in heats.fixtures if fixture.kind == "qualifier"] == [3, 3, 3]


def test_the_recommended_plan_leaves_as_many_as_go_on():
    [best] = [plan for plan in plans_for(make_format("heats", {"qualify": 4}), 10, 3) if plan.recommended]
    assert (best.rounds, best.qualifiers) == (((4, 4),), 4)


def test_a_corrected_quarter_final_changes_one_seat_of_the_next_stage():
    early = Playing("knockout", 8, qualify=4)
    early.play_by_seed()
    late, was = Playing("knockout", qualifiers(early.format, early.stage)), early.stage
    early.correct("Quarter-final 1", 2, 1)
    entrants, level = requalified(early.format, was, early.stage, late.stage, "void")
    assert ([entrant.id for entrant in entrants], level) == (["8", "2", "3", "4"], [])


@pytest.mark.parametrize(("name", "options"), [one for one in BRACKETS if "third_place" not in one[1]])
def test_those_left_at_the_end_are_the_ones_not_knocked_out(name, options):
    for count in range(5, 21):
        bracket, random = Playing(name, count, qualify=4, **options), Random(count)
        while play_ready(bracket, random):
            check_seats(bracket)
        left = {s.entries[0] for s in bracket.seatings.values() if s.fixture.kind == "qualifier"}
        assert bracket.format.is_complete(bracket.stage)
        assert left == {entry for entry, rank in bracket.ranks().items() if rank == 1}
        assert len(left) in ((3, 4) if name == "heats" else (4,))
        for entry in left:
            own = [
                r.result.places[r.entries.index(entry)]
                for r in bracket.facts.records.values()
                if entry in r.entries
            ]
            assert name == "heats" or own.count(2) <= (name == "double_elimination")
