from collections import Counter
from random import Random

import pytest

from engine.formats import Entrant
from engine.formats.swiss import Swiss
from engine.refusals import Impossible, NotNow
from tests.engine.formats.tables import Running


def tables(event, number):
    return [set(seating.entries) for seating in event.round(number)]


def test_seven_entries_in_five_rounds_give_five_different_byes():
    event, lot = Running(Swiss(rounds=5), "ABCDEFG"), Random(0)
    for number in range(1, 6):
        event.draw().play_round(number, lot)
    byes = [seating.entries[0] for seating in event.stage.seatings if seating.state == "bye"]
    assert byes[0] == "G"
    assert len(byes) == len(set(byes)) == 5


def test_more_rounds_than_the_field_allows_are_refused_before_the_start():
    with pytest.raises(Impossible, match="4 entries can play only 3 rounds without a rematch, not 5"):
        Running(Swiss(rounds=5), "ABCD").draw()


def test_without_a_number_of_rounds_there_are_enough_to_find_a_winner():
    assert [Swiss().rounds_for(entries) for entries in (2, 3, 8, 9)] == [1, 2, 3, 4]


def test_a_round_is_paired_only_when_the_one_before_is_complete_and_never_past_the_last():
    event = Running(Swiss(rounds=2), "ABCD").draw()
    with pytest.raises(NotNow, match="2 matches have no result yet"):
        event.draw()
    event.play_round(1, Random(0))
    event.draw().play_round(2, Random(0))
    with pytest.raises(NotNow, match="last Swiss round"):
        event.draw()


def test_club_mates_are_kept_apart_where_the_halves_allow():
    entrants = [Entrant(name, club=club) for name, club in zip("ABCD", "xyxy", strict=True)]
    assert tables(Running(Swiss(), entrants).draw(), 1) == [{"A", "D"}, {"B", "C"}]


def test_two_late_entries_get_a_new_table_and_the_other_pairings_stay():
    event = Running(Swiss(rounds=3), "ABCD").draw()
    before = list(event.fixtures)
    event.admit("E", "F")
    assert event.fixtures[:2] == before
    assert tables(event, 1)[2:] == [{"E", "F"}]


def test_a_lone_late_entry_waits_for_the_next_one():
    event = Running(Swiss(rounds=3), "ABCD").draw()
    event.admit("E")
    assert len(event.fixtures) == 2
    event.admit("F")
    assert tables(event, 1)[2:] == [{"E", "F"}]


def test_a_lone_late_entry_meets_whoever_had_the_bye():
    event = Running(Swiss(rounds=3), "ABC").draw()
    event.admit("D")
    assert tables(event, 1) == [{"A", "B"}, {"C", "D"}]


def test_an_entry_that_comes_between_rounds_starts_on_nothing_and_after_the_last_is_refused():
    event = Running(Swiss(rounds=2), "ABCD").draw()
    event.play_round(1, Random(0))
    event.admit("E")
    assert event.figures("points")["E"] == 0
    event.draw().play_round(2, Random(0))
    assert any("E" in table for table in tables(event, 2))
    with pytest.raises(NotNow, match="too late"):
        event.admit("F")


def test_pairing_by_hand_keeps_the_sides_and_an_entry_left_out_scores_nothing():
    event = Running(Swiss(rounds=2), "ABCDEF").pair([None, "C"], ["B", "A"])
    assert [seating.entries for seating in event.round(1)] == [("B", "A"), ("C", None)]
    assert event.figures("points")["D"] == 0


@pytest.mark.parametrize(
    ("pairings", "reason"),
    [
        ([], "no match"),
        ([["A", None]], "no match"),
        ([["A", "A"]], "already paired"),
        ([["A", "B"], ["C", "A"]], "Pairing 2 names an entry that is already paired"),
        ([["A", "Z"]], "not in this stage"),
        ([["A", "D"]], "withdrawn"),
        ([["A", "B", "C"]], "two entries"),
        ([[None, None]], "two entries"),
    ],
)
def test_an_impossible_pairing_by_hand_is_refused(pairings, reason):
    event = Running(Swiss(rounds=2), "ABCD")
    event.out["D"] = "walkover"
    with pytest.raises(Impossible, match=reason):
        event.pair(*pairings)


@pytest.mark.parametrize("seed", range(12))
def test_random_events_seat_everyone_still_in_once_a_round_and_repeat_nothing(seed):
    lot = Random(seed)
    event = Running(Swiss(rounds=6), range(lot.randint(18, 40)))
    for number in range(1, 7):
        event.draw()
        seated = [entry for seating in event.round(number) for entry in seating.entries if entry]
        assert sorted(seated) == sorted(e.id for e in event.entrants if e.id not in event.out)
        if lot.random() < 0.4:
            event.admit(*(f"late {number} {n}" for n in range(lot.randint(1, 3))))
        if lot.random() < 0.5:
            event.out[lot.choice(seated)] = "walkover"
        event.play_round(number, lot)
    assert max(Counter(frozenset(seating.entries) for seating in event.stage.seatings).values()) == 1


@pytest.mark.parametrize("rounds", [2, 3])
def test_the_bye_passes_over_an_entry_that_has_won_without_playing(rounds):
    event = Running(Swiss(rounds=rounds, tiebreaks=()), "ABCD").pair(("A", "B"), ("C", "D"))
    event.play("A", "B", (20, 20))
    event.format = Swiss(rounds=rounds, draw_points=2, tiebreaks=())
    event.out["C"] = "walkover"
    assert [row.entry for row in event.table()] == ["A", "B", "D", "C"]
    assert [s.entries[0] for s in event.draw().round(2) if s.state == "bye"] == ["B"]
