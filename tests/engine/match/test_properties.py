"""Seeded random logs of every kind of entry, sensible or not, under every rule set."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.match import State, Step, Terms, describe, what_next
from engine.match.gates import KINDS
from engine.match.places import open_tie
from engine.refusals import NotNow, Refusal
from engine.rules import RULE_SETS, find_rule
from tests.engine.match.umpire import Table, minute, octa

RARE = ("result", "walkover", "retirement", "disqualification", "concede", "confirm")
# These describe the set-up, or are applied inside other rulings, so no entry cites them.
NEVER_CITED = {
    *("colours", "rack", "outer-ring", "seating", "forwards", "grace", "correction", "rests", "equipment"),
    *("stroke-clock", "not-fouls", "break-contact", "opened", "queen-striker-own-nine", "debts-apart"),
    *("last-stroke-men", "queen-at-least-one", "odd-positions", "debts-lapse", "counting"),
}


def random_terms(rules, lot):
    pick = lot.choice
    if rules == "octa":
        options = {
            "cookies": pick([2, 3, 6]),
            "finish": pick(["complete_round", "immediate"]),
            "queen_needed": pick(["any_team", "own_team"]),
            "sudden_death": pick(["first_to_pocket", "equal_shots"]),
            "missing_partner": pick(["play_both_seats", "skip_seat", "forfeit"]),
            "stroke_seconds": pick([None, 20]),
        }
        cuts = pick([(), (1,), (2,), (1, 2, 3)])
        return Terms(rules=rules, sides=pick([2, 3, 4, 4]), team_size=2, options=options, cuts=cuts)
    match = {"games": pick([1, 3]), "board_minutes": pick([None, None, 5])}
    if rules in ("icf", "classic"):
        match |= {
            "target": pick([5, 13, 25]),
            "boards": pick([2, 3, 8]),
            "minutes": pick([None, 20]),
            "decided_by": pick(["points", "points", "boards"]),
            "when_level": pick(["usual", "extra_board", "draw", "shoot_out"]),
        }
        if match["decided_by"] == "boards":
            del match["target"]
    return Terms(rules=rules, team_size=pick([1, 2]), match=match, cuts=pick([(), (1,)]))


def random_entry(kind, state, lot):
    position, tie = state.position, state.sudden_death
    sides = range(position.sides)
    side, seat, coin = lot.choice(sides), lot.randrange(position.seats), lot.random() < 0.5
    score = [lot.choice([0, 2, 2, 5, 9, 25]) for _ in sides]
    fields = {
        "toss": lot.choice([{}, {"seat": seat}, {"winner": side, "choice": "side"}]),
        "set_clock": {"seconds": lot.randrange(1500)},
        "time_up": lot.choice([{}, {}, {"of": "board"}, {"board_in_play": True}]),
        "stroke": {
            "pocketed": [lot.choice([0, 0, 1, left]) for left in position.left],
            "queen": lot.random() < 0.2,
            "striker": lot.random() < 0.1,
            **lot.choice([{}, {}, {"seat": seat, "new_turn": coin}]),
        },
        "set_position": {"position": {"left": [lot.randrange(4) for _ in sides], "seat": seat}},
        "missing_partner": {"seat": seat, "missing": coin},
        "lose_board": {"side": side, "offence": "left_seat"},
        "board": lot.choice(
            [
                {"winner": side, "left": lot.randrange(1, 3), "queen": lot.choice([None, side])},
                {"winner": None, "left": 2, "queen": side},
                {"winner": None, "points": [160, 160], "queen": side},
            ]
        ),
        "claim": {"points": lot.randrange(3)},
        "game": {"score": score, "override": coin},
        "concede": {"side": side, "what": lot.choice(["game", "match"])},
        "sudden_death": {"side": tie.next if tie else side, "scored": lot.random() < 0.2},
        "lot": {"order": sorted(tie.order) if tie else []},
        "decision": {"winner": side, "reason": "Nearest"},
        "result": {
            **lot.choice([{"games": [score]}, {"left": score}, {"places": [1] * len(sides)}]),
            "override": coin,
        },
        "walkover": {"absent": lot.sample(sides, lot.choice([1, 2]))},
        "protest_ruling": {"upheld": coin},
        **{key: {"seat": seat} for key in ("breaker", "foul", "slam")},
        **{key: {"side": side} for key in ("waive", "defer", "unnoticed_cover", "protest", *RARE[2:4])},
    }
    return {"type": kind, **fields.get(kind, {})}


def random_match(rules, seed, entries=60):
    """Yields the table after each entry that it accepted."""
    lot = Random(f"{rules} {seed}")
    table = Table(replace(random_terms(rules, lot), seed=seed))
    for number in range(entries):
        before, offered = table.state, table.allowed
        kinds = offered if offered and lot.random() < 0.95 else tuple(KINDS)
        weights = [0.08 if k in RARE else 5 if k in ("stroke", "board", "sudden_death") else 1 for k in kinds]
        (kind,) = lot.choices(kinds, weights)
        try:
            table.record({**random_entry(kind, before, lot), "at": minute(number)})
        except Refusal:
            assert table.state is before
            continue
        assert kind in offered
        assert table.state.seq == before.seq + 1
        yield table


def play_to_the_end(table):
    """Uses only ordinary play, and none of the entries that settle a match from outside."""
    for _ in range(200):
        state, allowed = table.state, table.allowed
        if state.status == "finished":
            return
        if state.sudden_death:
            table.sudden_death(side=state.sudden_death.next, scored=False)
        elif state.undecided:
            table.decision(winner=state.undecided[0], reason="Nearest")
        elif state.protests:
            table.protest_ruling(upheld=False)
        elif kind := next((kind for kind in ("confirm", "start", "toss") if kind in allowed), None):
            if kind == "toss" and state.toss:
                table.wins(0, 2)
            else:
                table.record({"type": kind})
        elif not state.card:
            table.time_up()
        elif state.position.taken:
            table.board(winner=0, points=[200, 120])
        else:
            table.wins(0, 2)
    raise AssertionError(table.state)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_any_match_can_be_played_to_a_sound_result(rules):
    for seed in range(40):
        *_, table = random_match(rules, seed, entries=10 + 2 * seed)

        play_to_the_end(table)

        result = table.state.result
        present = [place for side, place in enumerate(result.places) if side not in result.absent]
        assert not open_tie(result, table.terms.cuts)
        assert all(place == 1 + sum(other < place for other in present) for place in present)
        assert all(result.places[side] > max(present, default=1) for side in result.absent)
        assert len(result.games) <= table.terms.match.get("games", 0)


def without_clocks(state):
    return replace(state, seq=0, clock=state.clock.running, board_clock=None, stroke_clock=None)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_undo_steps_back_one_more_entry(rules):
    for seed in range(15):
        states = []
        for table in random_match(rules, seed):
            states = states or [Table(table.terms).state]
            if table.log[-1].ruling.undone:
                states.pop()
                assert without_clocks(table.state) == without_clocks(states[-1])
            else:
                states.append(table.state)
        with suppress(NotNow):
            while table.undo():
                states.pop()
                assert without_clocks(table.state) == without_clocks(states[-1])
        assert len(states) == 1 or table.state.status == "finished"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_step_is_stored_and_told_and_every_match_rule_is_cited(rules):
    cited = set()
    decoder = msgspec.json.Decoder(Step)
    for seed in range(90):
        for table in random_match(rules, seed):
            step = table.log[-1]
            assert decoder.decode(msgspec.json.encode(step)) == step
            assert describe(step.entry, step.ruling).headline.endswith(".")
            assert what_next(step.state).endswith(".")
            cited.update(step.ruling.cited)

    assert all(map(find_rule, cited))
    wanted = {r.id for r in RULE_SETS[rules].rules if not r.in_play and r.id.split(".")[1] not in NEVER_CITED}
    assert wanted - cited == set()


def test_the_state_does_not_grow_with_strokes():
    table = octa(minutes=1000).started()
    sizes = [len(msgspec.json.encode(table.stroke(at=number).state)) for number in range(500)]

    assert sizes[499] - sizes[4] <= 8  # Four counters gain two digits each.
    assert msgspec.json.decode(msgspec.json.encode(table.state), type=State) == table.state
