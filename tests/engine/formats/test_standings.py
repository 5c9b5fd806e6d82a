from itertools import pairwise
from random import Random

import pytest

from engine.formats.round_robin import RoundRobin
from engine.formats.standings import cross_table
from engine.formats.swiss import Swiss
from engine.formats.tiebreaks import separation
from engine.match import Result
from engine.refusals import Impossible
from tests.engine.formats.tables import Running, random_result

CIRCLE = [("A", "B", 10), ("B", "C", 20), ("C", "A", 22), ("A", "D", 0), ("B", "D", 0), ("C", "D", 0)]


def played(format, matches, names="ABCD", **stage):
    event = Running(format, names, **stage).draw()
    for winner, loser, points in matches:
        event.play(winner, loser, (25, points))
    return event


@pytest.mark.parametrize("seed", range(6))
def test_a_circle_of_wins_goes_by_net_in_whatever_order_it_was_entered(seed):
    lot = Random(seed)
    event = played(RoundRobin(), lot.sample(CIRCLE, 6), lot.sample("ABCD", 4))
    assert event.order() == [("A", 1), ("C", 2), ("B", 3), ("D", 4)]


def test_the_table_says_what_separated_two_entries():
    a, c, b, d = played(RoundRobin(), CIRCLE).table()
    assert separation(a, c, "A") == "Behind A on net game points, 23 to 37."
    assert separation(b, d, "B") is None


def test_head_to_head_among_three_is_a_table_of_their_own_matches():
    matches = [*CIRCLE[:3], ("A", "D", 24), ("B", "D", 0), ("C", "D", 24)]
    assert played(RoundRobin(), matches).order()[0] == ("B", 1)
    table = played(RoundRobin(tiebreaks=("head_to_head", "net")), matches).table()
    assert [(row.entry, row.separated_by) for row in table[:3]] == [
        ("A", None),
        ("C", "head_to_head"),
        ("B", "head_to_head"),
    ]


def test_two_entries_level_on_net_and_scored_go_by_their_own_match():
    matches = [("B", "A", 20), ("A", "C", 20), ("A", "D", 20), ("C", "B", 20), ("B", "D", 20), ("D", "C", 20)]
    assert played(RoundRobin(), matches).order() == [("B", 1), ("A", 2), ("D", 3), ("C", 4)]


def test_entries_level_on_everything_share_a_rank_until_a_play_off():
    matches = [("A", "B", 9), ("B", "C", 9), ("C", "A", 9), *CIRCLE[3:]]
    assert [rank for _entry, rank in played(RoundRobin(), matches).order()] == [1, 1, 1, 4]

    event = played(RoundRobin(), matches, playoffs=(("A", "B", "C"), ("C", "A", "B"), ("B", "A")))

    assert event.order() == [("C", 1), ("A", 2), ("B", 3), ("D", 4)]
    assert event.table()[1].separated_by == "playoff"
    assert all(row.separated_by != "playoff" for row in event.table(as_of=1))


def test_a_swiss_bye_is_a_win_by_25_that_counts_only_in_the_opponents_buchholz():
    event = Running(Swiss(rounds=2), "ABC").pair(["A", "B"], ["C", None])
    event.play("A", "B", (25, 10))
    event.pair(["A", "C"], ["B", None]).play("A", "C", (20, 20))

    assert event.figures("points") == {"A": 3, "C": 3, "B": 2}
    assert event.figures("buchholz") == {"A": 5, "C": 3, "B": 3}
    assert event.figures("net") == {"A": 15, "C": 25, "B": 10}


def test_a_round_robin_bye_is_only_a_rest():
    event = Running(RoundRobin(), "ABC").draw()
    assert set(event.figures("points").values()) == set(event.figures("played").values()) == {0}


def test_a_withdrawn_entry_keeps_its_points_and_gives_away_each_game_of_the_rest():
    event = played(RoundRobin(), [("A", "B", 5)], "ABC", games=2)
    event.out["A"] = "walkover"
    assert event.figures("points") == {"C": 2, "A": 2, "B": 0}
    assert event.figures("net") == {"C": 50, "A": -30, "B": 50}


def test_a_double_walkover_gives_nobody_points_even_when_a_loss_earns_one():
    event = Running(RoundRobin(win_points=3, draw_points=2, loss_points=1), "AB").draw()
    event.record(event.round(1)[0], Result(places=(1, 1), ending="double_walkover", absent=(0, 1)))
    assert event.figures("points") == event.figures("net") == {"A": 0, "B": 0}


def test_standings_as_of_a_round_count_no_later_match_even_in_buchholz():
    event, lot, then = Running(Swiss(rounds=5), range(11)), Random(3), {}
    for number in range(1, 6):
        event.draw().play_round(number, lot)
        then[number] = event.table()
    assert event.table(as_of=2) == then[2] != then[5]


def test_a_cross_table_shows_each_match_from_both_sides():
    table = cross_table(played(RoundRobin(), CIRCLE).stage, "ABCD")
    assert [[(m.scored, m.conceded) for m in cell] for cell in table[0]] == [
        [],
        [(25, 10)],
        [(22, 25)],
        [(25, 0)],
    ]
    assert table[1][0][0].outcome == "loss"


@pytest.mark.parametrize("options", [{"tiebreaks": ("net", "net")}, {"win_points": 0}, {"draw_points": 5}])
def test_senseless_scoring_is_refused(options):
    with pytest.raises(Impossible):
        Swiss(**options)


def by_the_book(stage, entry, byes):
    """(opponent, points, for, against, points in tie-breaks) of each match, straight from the seatings."""
    left = set() if byes else {s.entries[side] for s in stage.seatings if s.result for side in s.absent}
    for seating in stage.seatings:
        if entry not in seating.entries:
            continue
        me, result = seating.entries.index(entry), seating.result
        if seating.state == "bye" and byes:
            yield None, 2, 25, 0, 2
        elif result:
            points = 0 if me in result.absent else 1 + result.places[1 - me] - result.places[me]
            given = {(0,): (0, 25), (1,): (25, 0), (0, 1): (0, 0)}
            score = result.games[0] if result.games else given[result.absent]
            if seating.entries[1 - me] in left and entry not in left:
                yield seating.entries[1 - me], points, 25, 0, 2
            else:
                yield seating.entries[1 - me], points, score[me], score[1 - me], points


@pytest.mark.parametrize("seed", range(30))
def test_random_events_with_absences_and_corrections_give_the_table_by_the_book(seed):
    lot = Random(seed)
    order = tuple(lot.sample(["buchholz", "median_buchholz", "sonneborn_berger", "net", "scored", "wins"], 6))
    swiss = bool(seed % 2)
    format = Swiss(rounds=5, tiebreaks=order) if swiss else RoundRobin(tiebreaks=order)
    event = Running(format, range(lot.randint(7, 14)))
    for number in range(1, 14):
        if format.has_more_to_draw(event.stage):
            event.draw()
        if lot.random() < 0.15:
            event.out[lot.choice(event.entrants).id] = lot.choice(["walkover", "disqualification"])
        event.play_round(number, lot)
        event.record(
            lot.choice([s for s in event.stage.seatings if s.state == "finished"]), random_result(lot)
        )
    stage = event.stage
    assert format.is_complete(stage)

    record = {entrant.id: list(by_the_book(stage, entrant.id, swiss)) for entrant in event.entrants}
    points = {entry: sum(match[1] for match in matches) for entry, matches in record.items()}
    keys = {}
    for entry, matches in record.items():
        faced = [points[match[0]] for match in matches if match[0]]
        figures = {
            "buchholz": sum(faced),
            "median_buchholz": sum(faced) - max(faced) - min(faced) if len(faced) > 1 else 0,
            "sonneborn_berger": sum(points[match[0]] * match[4] / 2 for match in matches if match[0]),
            "net": sum(match[2] - match[3] for match in matches),
            "scored": sum(match[2] for match in matches),
            "wins": sum(match[1] == 2 for match in matches),
        }
        keys[entry] = [points[entry], *(figures[key] for key in order)]
    table = event.table()
    assert {row.entry: [row.figures[key] for key in ("points", *order)] for row in table} == keys
    barred = [row for row in table if row.entry in stage.disqualified]
    table = table[: len(table) - len(barred)]
    assert {row.rank for row in barred} <= {len(table) + 1}
    keys = {row.entry: keys[row.entry] for row in table}
    assert [row.rank for row in table] == [
        1 + sum(k > keys[row.entry] for k in keys.values()) for row in table
    ]
    for above, row in pairwise(table):
        differing = [key for key in ("points", *order) if above.figures[key] != row.figures[key]]
        assert above.rank <= row.rank
        assert row.separated_by == (differing[0] if differing and differing[0] != "points" else None)


def test_a_withdrawal_does_not_decide_a_group_between_those_who_met_it_and_those_who_did_not():
    event = played(RoundRobin(), [("A", "D", 18), ("A", "B", 20), ("B", "C", 20), ("C", "A", 20)], "ABCD")
    event.out["D"] = "walkover"
    assert event.order() == [("A", 1), ("B", 1), ("C", 1), ("D", 4)]


def test_the_reason_from_the_table_of_level_entries_names_the_figure_that_decided():
    event = played(
        RoundRobin(tiebreaks=("head_to_head",)), [("A", "B", 5), ("B", "C", 22), ("C", "A", 20)], "ABC"
    )
    _first, second, third = event.table()
    assert (second.entry, third.entry) == ("C", "B")
    assert separation(second, third, "C") == "Behind C in the table of the 3 level entries: on net, -17 to 2."
