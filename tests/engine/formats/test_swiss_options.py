from random import Random
from time import process_time

import msgspec
import pytest

from engine.formats import Entrant, make_format, qualifiers
from engine.formats.pairing.matching import Contender
from engine.formats.pairing.round import pair_round
from engine.formats.pairing.serial import SerialField
from tests.engine.formats.swiss_fields import after_round, field_after, newcomers
from tests.engine.formats.tables import Running
from tests.engine.formats.test_swiss_pairing import every_round


def swiss(entrants, **options):
    return Running(make_format("swiss", options), entrants)


def tables(event, number):
    return ["".join(sorted(filter(None, seating.entries))) for seating in event.round(number)]


def of_nations(*nations):
    return [Entrant(name, nation=nation) for name, nation in zip("ABCDEFGH", nations, strict=False)]


def test_down_the_table_neighbours_meet_and_the_last_has_the_bye():
    assert tables(swiss("ABCDEFG", pairing="serial").draw(), 1) == ["AB", "CD", "EF", "G"]
    assert tables(swiss("ABCDEFG").draw(), 1) == ["AD", "BE", "CF", "G"]


def test_down_the_table_a_match_is_passed_over_if_it_forces_a_rematch_lower_down():
    field = [*map(Contender, "ABCD"), Contender("E", met=frozenset("F")), Contender("F", met=frozenset("E"))]
    assert ["".join(sorted(pair)) for pair in pair_round(field, 1, SerialField)] == ["AB", "CE", "DF"]


@pytest.mark.parametrize("rounds", range(9))
def test_down_the_table_is_the_first_pairing_in_order_with_the_fewest_rematches(rounds):
    field = field_after(rounds, 8, Random(rounds))

    def rematches(pairs):
        return [field[b].entry in field[a].met for a, b in pairs]

    best = min(
        every_round(range(8)),
        key=lambda pairs: (sum(rematches(pairs)), *zip(rematches(pairs), pairs, strict=True)),
    )
    assert SerialField(field).best() == best


@pytest.mark.parametrize("count", [6, 7, 10])
def test_down_the_table_can_go_on_until_everyone_has_met(count):
    lot, rounds = Random(count), count - 1 + count % 2
    field = newcomers(count, lot)
    for left in range(rounds, 0, -1):
        field = after_round(field, pair_round(field, left, SerialField), lot)
    assert {len(contender.met) for contender in field} == {count - 1}


def test_down_the_table_pairs_1024_quickly():
    lot, began = Random(1), process_time()
    field = newcomers(1024, lot, clubs=5)
    for left in range(10, 0, -1):
        field = after_round(field, pair_round(field, left, SerialField), lot)
    assert {len(contender.met) for contender in field} == {10}
    assert process_time() - began < 10


@pytest.mark.parametrize(
    ("pairing", "nations", "usual", "apart"),
    [
        ("serial", ["IND", "IND", "ITA", "ITA"], ["AB", "CD"], ["AC", "BD"]),
        ("halves", ["IND", "ITA", "IND", "ITA"], ["AC", "BD"], ["AD", "BC"]),
        ("serial", [None, None, "ITA", "IND"], ["AB", "CD"], ["AB", "CD"]),
    ],
)
def test_compatriots_are_kept_apart_only_when_asked(pairing, nations, usual, apart):
    assert tables(swiss(of_nations(*nations), pairing=pairing).draw(), 1) == usual
    assert tables(swiss(of_nations(*nations), pairing=pairing, compatriots_apart=1).draw(), 1) == apart


@pytest.mark.parametrize(("rounds", "second"), [(1, ["AB", "CD"]), (2, ["AC", "BD"])])
def test_compatriots_meet_once_their_rounds_are_over(rounds, second):
    event = swiss(of_nations("IND", "IND", "ITA", "ITA"), pairing="serial", compatriots_apart=rounds)
    event.pair("AD", "BC")
    event.play("A", "D", (9, 9))
    event.play("B", "C", (9, 9))
    assert tables(event.draw(), 2) == second


def test_a_points_group_is_not_broken_to_part_compatriots():
    event = swiss(of_nations("IND", "IND", "ITA", "ITA"), pairing="serial", compatriots_apart=2).draw()
    event.play("A", "C", (25, 1))
    event.play("B", "D", (25, 2))
    assert tables(event.draw(), 2) == ["AB", "CD"]


def test_a_qualifier_keeps_its_nation():
    event = swiss(of_nations("IND", "ITA")).draw()
    event.play("B", "A", (25, 1))
    assert [entrant.nation for entrant in qualifiers(event.format, event.stage)] == ["ITA", "IND"]


def test_an_entrant_that_was_stored_without_a_nation_has_none():
    stored = b'{"id": "A", "seed": 1, "club": "Oak", "origin": null}'
    assert msgspec.json.decode(stored, type=Entrant) == Entrant("A", 1, "Oak", nation=None)


@pytest.mark.parametrize(("chosen", "score"), [(None, 25), (13, 13), (0, 0)])
def test_a_bye_has_the_chosen_score_and_a_walkover_does_not(chosen, score):
    event = swiss("ABC", bye_score=chosen).draw()
    event.out["B"] = "walkover"
    assert event.figures("scored") == {"A": 25, "B": 0, "C": score}
    assert (event.figures("net")["C"], event.figures("points")["C"]) == (score, 2)


def after_a_leaves(allowance):
    """A has a bye, beats B and C, loses to D, and misses two rounds. The others draw with each other."""
    event = swiss("ABCDEFG", rounds=7, retired_allowance=allowance)
    event.pair(("A", None), "EF").play("E", "F", (9, 9))
    for winner, loser in ("AB", "AC", "DA"):
        event.pair((winner, loser)).play(winner, loser, (25, 0))
    event.out["A"] = "walkover"
    for pair in ("EG", "FG"):
        event.pair(pair).play(*pair, (9, 9))
    return event


@pytest.mark.parametrize(("allowance", "buchholz"), [("none", 6), ("trend", 8), ("trend70", 7)])
def test_an_opponent_that_left_counts_for_the_rounds_it_missed(allowance, buchholz):
    event = after_a_leaves(allowance)
    assert [event.figures("buchholz")[entry] for entry in "BCDE"] == [buchholz] * 3 + [4]
    assert event.figures("points")["A"] == 6


def test_the_allowance_counts_only_complete_rounds():
    event = after_a_leaves("trend").pair("CD")
    assert [event.figures("buchholz", as_of)["B"] for as_of in (3, 4, 5, 6, None)] == [6, 6, 7, 8, 8]
