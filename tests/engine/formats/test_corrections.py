import pytest
from msgspec import structs

from engine.formats import Entrant, Rank
from tests.engine.formats.playing import Playing


def test_a_new_score_with_the_same_winner_moves_nobody():
    knockout = Playing("knockout", 4)
    knockout.play_by_seed()
    outcome = knockout.correct("Semi-final 1", 1, 2, games=((25, 21),))
    assert outcome.started == outcome.reseated == ()
    assert knockout["Final"].state == "finished"


def test_a_later_match_that_has_not_started_is_reseated():
    knockout = Playing("knockout", 4)
    knockout.play_by_seed(rounds=1)
    outcome = knockout.correct("Semi-final 1", 2, 1)
    assert (outcome.started, outcome.reseated) == ((), (knockout.key("Final"),))
    assert knockout["Final"].entries == ("4", "2")


def test_reversing_a_quarter_final_voids_only_the_matches_that_followed_from_it():
    knockout = Playing("knockout", 8)
    knockout.play_by_seed()
    outcome = knockout.correct("Quarter-final 1", 2, 1, downstream="void")
    assert outcome.started == (knockout.key("Semi-final 1"), knockout.key("Final"))
    assert (knockout["Semi-final 1"].state, knockout["Semi-final 1"].entries) == ("ready", ("8", "4"))
    assert knockout["Semi-final 2"].state == "finished"
    assert knockout["Final"].entries == (None, "2")


def test_a_kept_match_stays_as_played_and_is_not_asked_about_again():
    knockout = Playing("knockout", 8)
    knockout.play_by_seed()
    knockout.correct("Quarter-final 1", 2, 1, downstream="keep")
    assert knockout["Semi-final 1"].entries == ("1", "4")
    assert knockout.ranks()["1"] == 1
    assert knockout.correct("Quarter-final 3", 1, 2, games=((25, 3),)).started == ()


def test_keeping_a_match_never_leaves_one_entry_in_both_brackets():
    double = Playing("double_elimination", 4)
    double.play_by_seed(rounds=1)
    double.start("Winners' round 2, match 1")
    double.correct("Winners' round 1, match 1", 2, 1, downstream="keep")
    assert double["Winners' round 2, match 1"].entries == ("1", "2")
    assert double["Losers' round 1, match 1"].entries == ("4", "3")


def test_a_kept_match_that_was_reached_through_a_bye_holds_its_entry_too():
    double = Playing("double_elimination", 6)
    double.play_by_seed(rounds=1)
    double.play("Winners' round 2, match 2", 1, 2)
    double.start("Losers' round 2, match 1")
    double.correct("Winners' round 1, match 2", 2, 1, downstream="keep")
    assert double["Losers' round 2, match 1"].entries == ("3", "5")
    assert double["Winners' round 2, match 1"].entries == ("1", "4")


def test_a_bye_still_names_the_stand_in_once_it_has_played_on():
    double = Playing("double_elimination", 6)
    double.play_by_seed(rounds=1)
    double.play("Winners' round 2, match 1", 1, 2)
    double.correct("Winners' round 1, match 2", 2, 1, downstream="keep")
    double.play("Winners' round 2, match 2", 1, 2)
    before = {key: one.entries for key, one in double.seatings.items() if one.state == "bye"}

    double.start("Losers' round 2, match 1")

    assert {key: double.seatings[key].entries for key in before} == before


def test_a_double_walkover_gives_the_next_opponent_a_walkover_until_it_is_undone():
    knockout = Playing("knockout", 8)
    knockout.play("Quarter-final 1", 1, 2)
    knockout.play("Quarter-final 2", 2, 2, ending="double_walkover", absent=(0, 1))
    semi = knockout["Semi-final 1"]
    assert (semi.state, semi.result.ending, semi.result.places) == ("settled", "walkover", (1, 2))
    assert knockout["Final"].entries == ("1", None)

    knockout.reopen("Quarter-final 2")
    assert knockout["Quarter-final 2"].state == "ready"
    assert (knockout["Semi-final 1"].state, knockout["Final"].entries) == ("waiting", (None, None))


def test_keeping_a_match_keeps_the_walkover_that_led_to_it():
    knockout = Playing("knockout", 8)
    knockout.play("Quarter-final 2", 2, 2, ending="double_walkover", absent=(0, 1))
    knockout.play_by_seed()
    knockout.correct("Quarter-final 2", 1, 2, downstream="keep")
    assert knockout.format.is_complete(knockout.stage)


def test_disqualification_in_the_winners_bracket_settles_the_losers_match_too():
    double = Playing("double_elimination", 4)
    double.play("Winners' round 1, match 1", 1, 2, ending="disqualification", absent=(1,))
    double.play("Winners' round 1, match 2", 1, 2)
    losers = double["Losers' round 1, match 1"]
    assert (losers.entries, losers.result.ending, losers.result.places) == (
        ("4", "3"),
        "disqualification",
        (2, 1),
    )


def test_missing_one_match_is_only_one_defeat():
    double = Playing("double_elimination", 4)
    double.play("Winners' round 1, match 1", 1, 2, ending="walkover", absent=(1,))
    double.play("Winners' round 1, match 2", 1, 2)
    assert double["Losers' round 1, match 1"].state == "ready"


def test_withdrawing_during_a_match_is_a_retirement():
    knockout = Playing("knockout", 2)
    knockout.start("Final")
    knockout.withdraw("1")
    assert (knockout["Final"].result.ending, knockout.ranks()["2"]) == ("retirement", 1)


def test_a_change_of_qualifier_reseats_the_next_stage():
    knockout = Playing("knockout", [Entrant("a", 1, origin=Rank(0, 1)), Entrant("b", 2, origin=Rank(0, 2))])
    knockout.start("Final")
    outcome = knockout.change(structs.replace(knockout.facts, qualified={Rank(0, 1): "a", Rank(0, 2): "c"}))
    assert outcome.started == (knockout.key("Final"),)
    assert knockout["Final"].entries == ("a", "c")


@pytest.mark.parametrize("order", ["14", "41"])
def test_two_sides_of_an_unplayed_match_who_both_leave_place_alike(order):
    knockout = Playing("knockout", 4)
    for entry in order:
        knockout.withdraw(entry)
    knockout.play("Semi-final 2", 1, 2)
    assert knockout["Semi-final 1"].result.ending == "double_walkover"
    assert knockout.ranks() == {"2": 1, "1": 2, "3": 2, "4": 2}


def test_a_walkover_stands_once_its_winner_has_played_on():
    knockout = Playing("knockout", 4)
    knockout.withdraw("4")
    knockout.play("Semi-final 2", 1, 2)
    knockout.start("Final")
    knockout.withdraw("1")
    assert knockout["Semi-final 1"].result.places == (1, 2)
