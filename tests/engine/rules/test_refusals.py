import pytest

from engine.refusals import Impossible
from engine.rules import RULE_SETS, Sketch, rule_set
from engine.rules.incidents import Foul
from tests.engine.rules.playing import Playing


@pytest.mark.parametrize(
    ("name", "position", "field"),
    [
        ("icf", {"queen": 0}, "left"),
        ("icf", {"left": (5, 5, 5)}, "left"),
        ("icf", {"left": (10, 5)}, "left"),
        ("icf", {"left": (0, 5), "queen": 0}, "left"),
        ("icf", {"left": (5, 5), "seat": 2}, "seat"),
        ("icf", {"left": (5, 5), "seats": 3}, "seats"),
        ("icf", {"left": (5, 5), "queen": 2}, "queen"),
        ("icf", {"left": (5, 5), "score": (1,)}, "score"),
        ("icf", {"left": (5, 5), "owed": (-1, 0)}, "owed"),
        ("icf", {"left": (5, 5), "opened": (True,)}, "opened"),
        ("octa", {"left": (7, 6)}, "left"),
        ("octa", {"left": (6, 6), "owed": (1, 0)}, "owed"),
        ("octa", {"left": (6, 0, 6)}, "left"),
        ("octa", {"left": (0, 6, 6), "queen": 0}, "seat"),
        ("online", {"left": (5, 5), "strokes": 150}, "left"),
        ("freestyle", {"left": (0, 0), "queen": 0}, "left"),
        ("freestyle", {"left": (9, 9), "taken": ((1, 0), (0, 0))}, "taken"),
        ("freestyle", {"left": (8, 9), "taken": ((1, 0),)}, "taken"),
    ],
)
def test_a_position_that_cannot_be_is_refused_by_its_field(name, position, field):
    with pytest.raises(Impossible) as refusal:
        Playing(name, **position)

    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("pocketed", "stroke", "reason"),
    [
        ((3, 0, 0, 0), {}, "More blue cookies were pocketed than the 2"),
        ((-1, 0, 0, 0), {}, "none of them negative"),
        ((1, 0), {}, "needs 4 numbers"),
        ((), {"queen": True}, "already down"),
        ((1, 0, 0, 0), {"touched": False}, "touched nothing"),
        ((), {"fault": "sneezed"}, "not a fault"),
    ],
)
def test_an_impossible_stroke_is_refused_with_the_reason(pocketed, stroke, reason):
    with pytest.raises(Impossible, match=reason):
        Playing("octa", left=(2, 6, 6, 6), queen=0).strike(*pocketed, **stroke)


def test_a_violation_by_a_seat_that_is_not_there_is_refused():
    with pytest.raises(Impossible, match="from 0 to 1"):
        Playing("icf").see(Foul(2))


def test_matching_the_board_changes_only_what_is_given():
    rules = rule_set("octa")
    opening = rules.opening(breaker=2, absent=(1,))

    matched = rules.position(Sketch(left=(4, 6, 5, 6), seat=3), over=opening)

    assert (matched.left, matched.seat, matched.breaker, matched.absent) == ((4, 6, 5, 6), 3, 2, (1,))
    with pytest.raises(Impossible, match="Nobody sits"):
        rules.position(Sketch(seat=5), over=opening)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"cookie": 4}, "no option “cookie”"),
        ({"cookies": 1}, "whole number from 2 to 9"),
        ({"cookies": 2.5}, "whole number"),
        ({"cookies": True}, "whole number"),
        ({"cookies": 10**30}, "whole number"),
        ({"cookies": None}, "whole number"),
        ({"minutes": "nan"}, "a number from"),
        ({"minutes": 0}, "a number from"),
        ({"finish": "soon"}, "complete_round"),
        ({"direct_base": "x" * 501}, "up to 500"),
        ({"direct_base": ["x"]}, "takes text"),
    ],
)
def test_a_bad_option_is_refused_with_what_it_can_be(options, reason):
    with pytest.raises(Impossible, match=reason):
        rule_set("octa", options)


def test_options_are_taken_as_a_form_sends_them():
    rules = rule_set("octa", {"minutes": "10", "stroke_seconds": "", "finish": "immediate"})
    shown = {option.key: option.shown for option in rules.describe_options()}

    assert (rules.option("minutes"), rules.option("stroke_seconds")) == (10, None)
    assert (shown["stroke_seconds"], shown["finish"]) == ("Off", "The match ends at once")


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_default_and_every_choice_offered_is_accepted(rules):
    for option in rules.describe_options():
        for value in (option.default, *option.choices):
            assert rules.with_options({option.key: value}).option(option.key) == value
