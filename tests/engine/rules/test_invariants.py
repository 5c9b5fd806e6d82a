"""What holds for every ruling: over all small positions and strokes, and over boards played at random."""

import random
from functools import cache, reduce
from itertools import product

import msgspec
import pytest

from engine.refusals import Impossible
from engine.rules import RULE_SETS, Ruling, Sketch, Stroke, effects, explain, incidents, rule_set
from engine.rules.effects import apply

VARIANTS = {
    "octa": [
        {},
        {"finish": "immediate", "missing_partner": "skip_seat"},
        {"queen_needed": "own_team", "missing_partner": "forfeit", "cookies": 3},
    ],
    "icf": [{}, {"last_man_with_foul": "play_on"}],
    "classic": [{}],
    "freestyle": [{}],
    "online": [{}],
}


def check(rules, before, ruling, stroke=None):
    after, end = ruling.position, ruling.end
    assert reduce(apply, ruling.effects, before) == after
    assert all(rules.book.rules[rule].in_play for rule in ruling.cited)
    assert all(0 <= left <= rules.men_each for left in after.left)
    assert before.covered_by in (None, after.covered_by)
    if stroke:
        check_men_are_conserved(before, ruling, stroke)
    if end is None:
        assert rules.checked(after) == after
        assert after.queen != "pending" or after.seat == before.seat
    else:
        assert (end.winner is not None) + (len(end.tied) > 1) + end.replay == 1
        assert end.points is None or 1 <= end.points <= end.points + (end.claimable or 0) <= 12


def check_men_are_conserved(before, ruling, stroke):
    after = ruling.position
    back = [effect for effect in ruling.effects if isinstance(effect, effects.ReturnMan | effects.Pay)]
    for colour, left in enumerate(before.left):
        returned = sum(effect.count for effect in back if effect.colour == colour)
        assert after.left[colour] == left - stroke.pocketed[colour] + returned
        if after.taken:
            held = [side[colour] for side in after.taken]
            assert min(held) >= 0
            assert after.left[colour] + sum(held) == left + sum(side[colour] for side in before.taken)
    if ruling.end is None:
        has_men = [any(held) for held in after.taken] or [left < 9 for left in after.left]
        assert not any(owed and has for owed, has in zip(after.owed, has_men, strict=True))


def small_positions(rules, sides, counts):
    counts = sorted({min(count, rules.men_each) for count in counts})
    queens = ["board", "pending", *range(sides)]
    for left, queen, seat, debt in product(
        product(counts, repeat=sides), queens, range(sides), range(1 + rules.debts)
    ):
        taken = None if rules.owned else ([(9 - n) // 2 for n in left], [(10 - n) // 2 for n in left])
        has_men = [any(held) for held in taken] if taken else [n < 9 for n in left]
        owed = tuple(0 if has else debt for has in has_men)
        if debt and not any(owed):
            continue
        sketch = Sketch(
            left=left, queen=queen, seat=seat, owed=owed, taken=taken and tuple(map(tuple, taken))
        )
        try:
            position = rules.position(sketch)
        except Impossible:
            continue
        yield position


def all_strokes(position, most):
    queens = [False, True] if position.queen == "board" else [False]
    men = product(*(range(min(left, most) + 1) for left in position.left))
    for pocketed, queen, striker, improper in product(men, queens, [False, True], [False, True]):
        yield Stroke(pocketed=pocketed, queen=queen, striker=striker, improper=improper)


def sweep(name, sides, counts, most):
    cited = set()
    for options in VARIANTS[name]:
        rules = rule_set(name, options)
        for position in small_positions(rules, sides, counts):
            for stroke in all_strokes(position, most):
                ruling = rules.judge(position, stroke)
                check(rules, position, ruling, stroke)
                cited.update(ruling.cited)
    return cited


@cache
def small_sweep(name):
    return sweep(name, 2, (0, 1, 2, 9), 2)


def any_incident(rules, position, dice):
    seat, side, flag = dice.randrange(position.seats), dice.randrange(position.sides), dice.random() < 0.5
    offence = dice.choice(["out_of_turn", "left_seat", "played_during_appeal", "disturbed_board"])
    choices = [
        incidents.Foul(seat, dice.choice(rules.faults).key),
        incidents.Timeout(),
        incidents.Pass(),
        incidents.Jump("striker" if flag else "man"),
        incidents.Waive(side, flag),
        incidents.Defer(side),
        incidents.UnnoticedCover(side),
        incidents.LoseBoard(side, offence),
        incidents.Replay("no_room" if flag else "outside_event"),
        incidents.Departure(side),
        incidents.MissingPartner(seat, flag),
    ]
    return dice.choice([incident for incident in choices if type(incident) in rules.incidents])


def any_stroke(rules, position, dice):
    touched = position.broken or dice.random() < 0.3
    odds = [0.6 if colour == position.side else 0.1 for colour in range(len(position.left))]
    return Stroke(
        pocketed=tuple(
            min(left, dice.choice([1, 1, 2])) * (touched and dice.random() < chance)
            for left, chance in zip(position.left, odds, strict=True)
        ),
        queen=touched and position.queen == "board" and dice.random() < 0.2,
        striker=dice.random() < 0.08,
        fault=dice.choice(rules.faults).key if dice.random() < 0.05 else None,
        touched=touched,
    )


def play_at_random(rules, dice):
    sides = dice.choice(rules.sides)
    position = rules.opening(sides, sides * dice.choice([1, 2]), breaker=dice.randrange(sides))
    for _ in range(2000):
        stroke = any_stroke(rules, position, dice) if dice.random() < 0.85 else None
        try:
            if stroke:
                ruling = rules.judge(position, stroke)
            else:
                ruling = rules.judge_incident(position, any_incident(rules, position, dice))
        except Impossible:
            assert stroke is None or stroke.fault == "before_play"
            continue
        check(rules, position, ruling, stroke)
        yield ruling
        if ruling.end:
            return
        position = ruling.position
    pytest.fail(f"The board never ended: {position}")


@cache
def random_rulings(name):
    dice = random.Random(1)
    boards = [rule_set(name, options) for options in VARIANTS[name] for _ in range(40)]
    return [ruling for rules in boards for ruling in play_at_random(rules, dice)]


def rare_rulings(name):
    """Those that need a run of luck, or of bad luck."""
    rules = rule_set(name)
    opening = rules.opening()
    if name == "icf":
        yield rules.judge(opening, Stroke(pocketed=(9, 0), queen=True))
        yield rules.judge(rules.judge(opening, Stroke()).position, Stroke(pocketed=(0, 9), queen=True))
        yield rules.judge(opening, Stroke(fault="before_play"))
        case_18 = rules.judge(
            rules.position(Sketch(left=(1, 5), queen="pending")), Stroke(pocketed=(1, 0), striker=True)
        )
        yield rules.judge_incident(case_18.position, incidents.Waive(0, forfeited=True))
    if name in ("icf", "classic"):
        capped = rule_set(name, {"queen_cutoff": 22})
        yield capped.judge(
            capped.position(Sketch(left=(1, 5), queen=0, score=(22, 0))), Stroke(pocketed=(1, 0))
        )
    if name == "online":
        yield rules.judge(msgspec.structs.replace(opening, strokes=149), Stroke())
        yield rules.judge_incident(msgspec.structs.replace(opening, timeouts=(0, 0)), incidents.Timeout())
    if name == "freestyle":
        yield rules.judge(
            rules.position(Sketch(left=(0, 1), taken=((4, 2), (5, 6)), queen=0)), Stroke(pocketed=(0, 1))
        )
    if name == "octa":
        yield rules.judge_incident(rules.position(Sketch(left=(0, 2), queen=0, seat=1)), incidents.Foul(0))


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_invariants_hold_and_every_rule_of_play_is_reached(name):
    rulings = [*random_rulings(name), *rare_rulings(name)]
    cited = small_sweep(name) | {rule for ruling in rulings for rule in ruling.cited}

    assert cited == {rule.id for rule in RULE_SETS[name].rules if rule.in_play}


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_ruling_can_be_stored_and_explained(name):
    for ruling in [*random_rulings(name)[:1500], *rare_rulings(name)]:
        assert msgspec.json.decode(msgspec.json.encode(ruling), type=Ruling) == ruling
        told = explain(ruling)
        assert told.headline and told.reasons and told.source
        assert "%" not in told.text


@pytest.mark.parametrize("name", RULE_SETS)
def test_no_stroke_follows_a_board_won_by_clearing(name):
    rules = rule_set(name, {"finish": "immediate"} if name == "octa" else {})
    position = rules.position(Sketch(left=(1, 1), queen=0))
    ruling = rules.judge(position, Stroke(pocketed=(1, 0) if name == "octa" else (1, 1)))

    with pytest.raises(Impossible, match="already be over"):
        rules.judge(ruling.position, Stroke())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "sides", "counts", "most"),
    [
        ("octa", 3, (0, 1, 2, 9), 2),
        ("octa", 4, (0, 1, 9), 1),
        *((name, 2, range(10), 3) for name in ("icf", "classic", "freestyle", "online")),
    ],
)
def test_the_invariants_hold_for_every_stroke_in_every_small_position(name, sides, counts, most):
    assert len(sweep(name, sides, counts, most)) > 10
