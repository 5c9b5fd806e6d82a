import msgspec

from engine.rules import Names, Ruling, explain
from engine.rules.incidents import Foul
from tests.engine.rules.playing import Playing


def test_the_pad_is_told_who_did_what_and_by_which_rule():
    ruling = Playing("octa", left=(2, 4, 3, 5)).strike(queen=True)

    told = explain(ruling, Names(seats=["Tanvi"]))

    assert told.headline == "Tanvi pocketed the queen and shoots again."
    assert told.steps == ("One blue cookie covers the queen. Otherwise she goes back to the centre.",)
    assert (told.source, told.house) == ("Rule 8", False)


def test_a_house_decision_is_marked():
    told = explain(Playing("octa", left=(1, 4)).strike(1, 0), Names(colours=["pink", "grey"]))

    assert "Put 1 pink cookie back in the middle." in told.steps
    assert (told.source, told.house) == ("Rule 8.2, house decision", True)


def test_a_clause_is_cited_once_when_a_house_decision_adds_to_it():
    told = explain(Playing("octa", left=(4, 4, 4, 4)).strike(0, 1, 0, 0))

    assert {"octa.foul", "octa.foul-ends-turn"} <= set(told.cited)
    assert told.source == "Rule 9, house decision"


def test_what_can_be_placed_is_told_apart_from_what_stays_owed():
    told = explain(Playing("icf", left=(8, 5)).strike(1, 0, striker=True, fault="push"))

    assert told.headline == "Foul by White. Striker pocketed. Pushed the striker."
    assert told.steps == ("Put 2 white men back in the middle.", "White owes 1 man.", "Black plays next.")


def test_an_end_game_case_is_named_by_its_number():
    told = explain(Playing("icf", left=(1, 5)).strike(1, 0, striker=True), Names(sides=["Asha", "Ravi"]))

    assert told.headline == "Ravi wins the board by 3 points."
    assert told.steps == ("Ravi may claim 1 extra point.",)
    assert told.source.startswith("End-game case 13")


def test_a_technical_foul_names_its_law_first():
    assert explain(Playing("icf", left=(5, 5)).see(Foul(1))).source.startswith("Law 63b")


def test_a_stored_ruling_is_told_as_it_was_given_even_if_its_rule_has_gone():
    stored = msgspec.json.encode(Playing("icf", left=(1, 5), queen=0).strike(1, 0))
    stored = stored.replace(b'"points":8', b'"points":10').replace(b"icf.win", b"icf.withdrawn")

    assert explain(msgspec.json.decode(stored, type=Ruling)).text == "White wins the board by 10 points."


def test_a_name_with_a_percent_sign_stays_as_typed():
    told = explain(Playing("online").strike(), Names(seats=["100%(x)s"]))

    assert told.headline == "100%(x)s pocketed nothing."
