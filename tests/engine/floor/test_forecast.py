from datetime import timedelta
from random import Random
from statistics import mean

import pytest

from engine.floor import Pending, Playing, Round, forecast
from engine.refusals import Impossible, NotNow
from tests.engine.floor.days import at, hall, knockout, play, rounds

# Every match so far took exactly this long, which leaves nothing to chance.
STEADY = {"": [20] * 8}


def octa_for_23_teams():
    heats = [Pending(f"heat{n}", 15, timed=True) for n in range(6)]
    semis = [Pending(f"semi{n}", 15, after=tuple(h.id for h in heats[n::2]), timed=True) for n in range(2)]
    return [*heats, *semis, Pending("final", 15, after=("semi0", "semi1"), timed=True)]


def test_before_any_play_the_time_limits_decide():
    # Three waves of heats, the semi-finals and the final: five times 15 + 3 minutes.
    seen = forecast(hall(2, octa_for_23_teams(), changeover=3))

    assert abs(seen.likely - at(10, 30)) < timedelta(minutes=4)
    assert at(10, 15) < seen.early < seen.likely < seen.late < at(10, 50)
    assert (seen.chance_by(at(10)), seen.chance_by(at(11, 15))) == (0, 1)


def test_real_durations_replace_the_time_limits():
    seen = forecast(hall(2, octa_for_23_teams(), durations=STEADY, rest=10))

    assert [seen.starts[id] for id in ("heat1", "heat4", "semi0", "final")] == [
        at(9),
        at(9, 40),
        at(10, 10),
        at(10, 40),
    ]
    assert seen.early == seen.late == at(11)


def test_walkovers_and_forgotten_results_teach_nothing():
    assert forecast(hall(1, [Pending("a", 15)], durations={"": [0.1, 900, *[20] * 8]})).late == at(9, 20)


def test_one_person_plays_one_match_at_a_time_however_many_tables():
    matches = [Pending(str(n), 20, ("asha", str(n))) for n in range(3)]

    seen = forecast(hall(9, matches, durations=STEADY, rest=5, last_finish={"asha": at(8, 58)}))

    assert list(seen.starts.values()) == [at(9, 3), at(9, 28), at(9, 53)]


def test_a_round_waits_for_the_last_match_of_the_one_before():
    matches = [Pending(f"{r}.{n}", 20, round=Round("swiss", r)) for r in range(2) for n in range(3)]

    assert forecast(hall(2, matches, durations=STEADY)).likely == at(10, 20)


def test_breaks_and_nights_are_skipped_and_an_overrun_is_shown():
    hours = [(at(9), at(9, 30)), (at(14), at(14, 20)), (at(9, day=2), at(9, 10, day=2))]

    seen = forecast(hall(1, [Pending(str(n), 20) for n in range(5)], at(7), durations=STEADY, hours=hours))

    assert list(seen.starts.values()) == [at(9), at(9, 20), at(14), at(9, day=2), at(9, 20, day=2)]


def test_a_late_team_does_not_hold_up_the_table():
    matches = [Pending("late", 20, not_before=at(14)), Pending("here", 20)]

    assert forecast(hall(1, matches, durations=STEADY)).starts == {"late": at(14), "here": at(9)}


def test_a_match_in_play_has_only_its_remainder_to_go():
    def next_start(since, **more):
        playing = [Playing(Pending("on", 20), "1", since)]
        return forecast(hall(1, [Pending("next", 20)], playing=playing, durations=STEADY, **more)).starts[
            "next"
        ]

    assert next_start(at(8, 45)) == at(9, 5)
    assert next_start(at(7)) == at(9, 3)


def test_the_next_match_is_expected_at_the_table_that_comes_free_first():
    playing = [Playing(Pending("new", 20), "1", at(8, 58)), Playing(Pending("old", 20), "2", at(8, 45))]

    assert forecast(hall(2, [Pending("next", 20)], playing=playing)).tables == {"next": "2"}


def test_a_table_out_of_use_takes_no_more_matches():
    matches = [Pending(str(n), 20) for n in range(2)]

    assert forecast(hall(2, matches, durations=STEADY, out_of_use=frozenset("1"))).likely == at(9, 40)
    with pytest.raises(NotNow, match="No table is in use"):
        forecast(hall(1, matches, out_of_use=frozenset("1")))


def test_with_nothing_left_the_event_ends_now():
    assert forecast(hall(0)).late == at(9)


def test_matches_that_wait_for_each_other_are_refused():
    with pytest.raises(Impossible, match="wait for each other"):
        forecast(hall(1, [Pending("a", 20, after=("b",)), Pending("b", 20, after=("a",))]))


def test_the_seed_fixes_the_forecast():
    floor = hall(2, octa_for_23_teams())

    assert forecast(floor, seed=1) == forecast(floor, seed=1) != forecast(floor, seed=2)


def two_competitions(random, **more):
    people = [f"p{n}" for n in range(40)]
    matches = rounds("swiss", people[:24], 4, 20, random)
    matches += knockout("cup", [(person,) for person in people[24:]], 30)
    return hall(
        random.randint(2, 8), matches, rest=5, hours=[(at(9), at(12)), (at(13), at(9, day=3))], **more
    )


@pytest.mark.parametrize("seed", range(8))
def test_with_steady_matches_every_start_is_the_real_queues(seed):
    floor = two_competitions(Random(seed), durations={"swiss": [20] * 8, "cup": [30] * 8})

    _, log = play(floor, lambda match: match.minutes)

    assert forecast(floor).starts == {match.id: began for match, _, began, _ in log}


def test_on_slow_days_the_forecast_learns_and_its_range_holds_the_real_end():
    errors, first_errors, inside = [], [], 0
    for seed in range(30):
        random = Random(seed)
        morning = two_competitions(random)
        lengths = {match.id: match.minutes * random.uniform(1, 1.8) for match in morning.pending}
        noon, _ = play(morning, lambda match, lengths=lengths: lengths[match.id], until=at(12))
        night, _ = play(morning, lambda match, lengths=lengths: lengths[match.id])

        seen = forecast(noon)

        inside += seen.early <= night.now <= seen.late
        errors.append(abs(seen.likely - night.now) / (night.now - morning.now))
        first_errors.append(abs(forecast(morning).likely - night.now) / (night.now - morning.now))
    assert inside >= 20
    assert mean(errors) < 0.05 < 0.15 < mean(first_errors)
