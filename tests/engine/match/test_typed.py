import pytest

from engine.match import (
    PRESETS,
    Terms,
    check_terms,
    duration,
    entries,
    length_in_words,
    match_options,
    read_entry,
    result_of,
)
from engine.refusals import Impossible
from tests.engine.match.umpire import two

ONE_GAME = Terms(rules="icf", match={"games": 1})
SWISS = Terms(rules="icf", match={"games": 1}, cuts=())
THREE_GAMES = Terms(rules="icf")
HEAT = Terms(rules="octa", sides=4, team_size=2)


@pytest.mark.parametrize(
    ("terms", "typed", "reason"),
    [
        (ONE_GAME, {"games": [[99, 3]]}, "cannot take a side past 35"),
        (ONE_GAME, {"games": [[25, -4]]}, "cannot be negative"),
        (ONE_GAME, {"games": [[26, 25]]}, "as soon as one side reaches 25"),
        (ONE_GAME, {"games": [[25, 3], [25, 3]]}, "more were entered"),
        (ONE_GAME, {"games": [[25, 3, 1]]}, "each of the 2 sides"),
        (ONE_GAME, {"games": [[25, 3]], "places": [2, 1]}, "contradict"),
        (ONE_GAME, {"games": [[25, 3]], "places": [1, 1]}, "contradict"),
        (ONE_GAME, {"games": [[20, 20]]}, "Sides are level"),
        (ONE_GAME, {"games": [[25, 3]], "absent": [1]}, "walkover has no score"),
        (ONE_GAME, {"left": [0, 3]}, "scored in points"),
        (ONE_GAME, {"games": []}, "Give the score"),
        (ONE_GAME, {}, "empty"),
        (THREE_GAMES, {"games": [[25, 3]]}, "Nobody has won"),
        (THREE_GAMES, {"games": [[25, 3], [25, 3], [3, 25]]}, "won after game 2"),
        (Terms(rules="classic", match={"boards": 1}), {"games": [[7, 3]]}, "more boards than the limit"),
        (Terms(rules="online"), {"games": [[10, 3]]}, "only 9"),
        (Terms(rules="freestyle"), {"games": [[200, 130]]}, "worth 320"),
        (HEAT, {"left": [7, 1, 2, 3]}, "from 0 to 6"),
        (HEAT, {"left": [1, 2, 3]}, "each of the 4 sides"),
        (HEAT, {"left": [1, 2, 3, 4], "places": [2, 1, 3, 4]}, "contradict"),
        (HEAT, {"left": [1, 1, 3, 4]}, "Sides are level"),
        (HEAT, {"places": [1, 2, 2, 3]}, "skip one"),
        (HEAT, {"places": [1, 2, 3, 4], "absent": [0]}, "placed last"),
        (HEAT, {"games": [[25, 3]]}, "no games"),
    ],
)
def test_an_impossible_result_is_refused_with_the_reason(terms, typed, reason):
    with pytest.raises(Impossible, match=reason):
        result_of(terms, entries.Result(**typed))


@pytest.mark.parametrize(
    ("terms", "typed", "places", "games"),
    [
        (ONE_GAME, {"games": [(31, 12)]}, (1, 2), ((25, 12),)),
        (ONE_GAME, {"games": [(9, 14)]}, (2, 1), ((9, 14),)),
        (ONE_GAME, {"games": [(20, 20)], "places": (2, 1)}, (2, 1), ((20, 20),)),
        (ONE_GAME, {"games": [(9, 4)], "absent": (0,), "absence": "retirement"}, (2, 1), ((9, 25),)),
        (ONE_GAME, {"absent": (0, 1)}, (2, 2), ()),
        (SWISS, {"games": [(17, 17)]}, (1, 1), ((17, 17),)),
        (THREE_GAMES, {"games": [(18, 18), (25, 1), (20, 3)]}, (1, 2), ((18, 18), (25, 1), (20, 3))),
        (
            Terms(rules="icf", match={"when_level": "shoot_out"}),
            {"games": [(18, 18), (1, 25)], "places": (2, 1)},
            (2, 1),
            ((18, 18), (1, 25)),
        ),
        (Terms(rules="online"), {"left": (4, 0)}, (2, 1), ((5, 9),)),
        (HEAT, {"left": (3, 1, 5, 1), "places": (3, 2, 4, 1)}, (3, 2, 4, 1), ()),
        (HEAT, {"left": (6, 2, 6, 3), "absent": (0,)}, (4, 1, 3, 2), ()),
        (HEAT, {"places": (2, 1, 2, 4)}, (2, 1, 2, 4), ()),
    ],
)
def test_what_real_events_produce_is_accepted(terms, typed, places, games):
    result = result_of(terms, entries.Result(**typed))

    assert (result.places, result.games) == (places, games)


@pytest.mark.parametrize(
    ("rules", "games"), [("freestyle", [(100, 220), (160, 160)]), ("online", [(4, 9), (9, 9)])]
)
def test_a_level_game_can_have_been_won_by_the_queen_or_with_both_last_men(rules, games):
    result = result_of(Terms(rules=rules, match={"games": 3}), entries.Result(games=games, places=(2, 1)))

    assert (result.places, result.ending) == ((2, 1), "played")


def test_a_typed_level_knockout_game_waits_for_a_shoot_out():
    table = two(games=1)
    table.result(games=[[20, 20]])
    assert table.state.status == "playing"

    table.shots(1)

    assert (table.places, table.state.games) == ((2, 1), ((20, 20),))


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        (Terms(rules="snooker"), "rules"),
        (Terms(rules="icf", sides=3), "sides"),
        (Terms(rules="icf", absent=(2,)), "absent"),
        (Terms(rules="icf", match={"games": 2}), "games"),
        (Terms(rules="icf", match={"target": 0}), "target"),
        (Terms(rules="icf", match={"sets": 3}), "sets"),
        (Terms(rules="icf", match={"queen_points": -1}), "queen_points"),
        (Terms(rules="icf", match={"decided_by": "boards", "boards": None}), "boards"),
        (Terms(rules="icf", match={"decided_by": "boards", "target": 29}), "target"),
        (Terms(rules="icf", match={"games": 1, "change_after_board": 2}), "change_after_board"),
        (Terms(rules="octa", match={"games": 3}), "games"),
        (Terms(rules="octa", options={"cookies": 12}), "cookies"),
    ],
)
def test_bad_terms_are_refused_at_their_field(terms, field):
    with pytest.raises(Impossible) as refusal:
        check_terms(terms)

    assert refusal.value.field == field


@pytest.mark.parametrize(
    "data",
    [
        {"type": "nap"},
        {"type": "start", "when": 1},
        {"type": "stroke", "pocketed": [10**30, 0]},
        {"type": "start", "at": "2026-01-10T12:00:00"},
        {"type": "start", "at": "0001-01-01T00:00:00+05:30"},
        {"type": "decision", "winner": 0, "reason": "x" * 501},
        {"type": "set_position", "position": {"lef": [1, 1]}},
    ],
)
def test_a_malformed_entry_is_refused(data):
    with pytest.raises(Impossible):
        read_entry(data)


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_presets_form_gives_back_the_same_match(preset):
    terms = Terms(rules=preset.rules, options=preset.options, match=preset.match)
    form = {o.key: "" if o.value is None else str(o.value) for o in match_options(preset.rules, preset.match)}
    sent = Terms(rules=preset.rules, options=preset.options, match=form)

    check_terms(sent)

    assert length_in_words(sent) == length_in_words(terms)
    assert 0 < duration(terms).expected <= duration(terms).longest


def test_a_matchs_length_is_told_in_words_and_minutes():
    timed = Terms(rules="icf", match={"games": 1, "minutes": 25})

    assert length_in_words(THREE_GAMES) == "Best of 3 games. A game goes to 25 points or 8 boards."
    assert length_in_words(HEAT) == "One board of at most 15 minutes."
    assert duration(HEAT).expected == 15
    assert duration(timed).longest < duration(ONE_GAME).longest < duration(THREE_GAMES).longest
