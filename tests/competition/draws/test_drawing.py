from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.refusals import NotNow
from tests.competition.running import Running
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_event
from tourney.competition.draws import drawing
from tourney.competition.draws.schemas import NewDraw
from tourney.web.actor import STRANGER

KNOCKOUT = {"format": "knockout"}
SWISS = {"format": "swiss", "rounds": 5}


def test_two_organizers_who_draw_together_make_one_round(service, api):
    swiss = Running(api, 6, SWISS)
    organizers = [service.owner() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda one: one.http.post(f"{swiss.url}/draw", json={}).status_code, organizers)
    assert sorted(answers) == [201, 409, 409, 409]
    assert len(swiss.matches()) == 3


@sqlite_only
def test_a_pairing_is_not_published_if_the_field_changed_while_it_was_made(service, api):
    knockout = Running(api, 3, KNOCKOUT)
    with service.db.reading() as tx:
        task = drawing.prepare(tx, knockout.id, NewDraw())
    knockout.enter()
    with pytest.raises(NotNow, match="changed meanwhile"), service.db.writing() as tx:
        drawing.publish(tx, knockout.id, task, drawing.pair(task), STRANGER)


@sqlite_only
def test_six_seeds_play_five_matches_and_later_seeding_changes_nothing(api):
    knockout = Running(api, 6, KNOCKOUT).draw()
    api.patch(f"/entries/{knockout.ids[1]}", {"seed": 99})
    assert [knockout.round(number) for number in (1, 2, 3)] == [
        [[4, 5], [3, 6]],
        [[1, None], [2, None]],
        [[None, None]],
    ]
    drawn = api.get(f"{knockout.url}/draw")
    assert drawn["seeds"] == knockout.ids[1:]
    assert [fixture["status"] for fixture in drawn["fixtures"][:4]] == ["bye", "ready", "bye", "ready"]


@sqlite_only
def test_of_three_entries_the_final_is_ready_after_the_only_semi_final(api):
    knockout = Running(api, 3, KNOCKOUT).draw()
    knockout.log("Semi-final 2", "result", games=[[3, 25]])
    assert (knockout["Final"]["status"], knockout.seeds("Final")) == ("ready", [1, 3])


@sqlite_only
def test_a_preview_is_published_as_it_was_seen_or_not_at_all(api):
    heats = Running(api, 9, {"format": "heats"})
    for entry in heats.ids[1:]:
        api.patch(f"/entries/{entry}", {"seed": None})
    [plan] = [plan for plan in api.get(f"{heats.url}/draw/plans")["items"] if plan["recommended"]]
    assert (plan["rounds"], plan["minutes"]) == ([[3, 3, 3], [4]], 45)
    seen = api.post(f"{heats.url}/draw/preview", {"options": plan["options"]})
    assert heats.matches() == []

    body = {"options": plan["options"], "fingerprint": seen["fingerprint"]}
    api.post(f"{heats.url}/draw", body | {"lot": seen["lot"] ^ 1}, expect=409)
    heats.draw(**body, lot=seen["lot"])
    assert [match["entries"] for match in heats.matches()] == [one["entries"] for one in seen["fixtures"]]


@sqlite_only
def test_a_draw_is_adjusted_by_hand_before_it_is_published(api):
    heats = Running(api, 10, {"format": "heats"})
    swap, move = {"swap": heats.ids[1:3]}, {"move": heats.ids[9], "into": "heat-1-2"}
    assert (
        "two entries to swap"
        in api.post(f"{heats.url}/draw", {"adjustments": [swap | move]}, expect=400)["detail"]
    )
    seen = api.post(f"{heats.url}/draw/preview", {"adjustments": [swap, move]})
    api.post(f"{heats.url}/draw", {"fingerprint": seen["fingerprint"]}, expect=409)
    heats.draw(adjustments=[swap, move], fingerprint=seen["fingerprint"])
    assert heats.round(1) == [[3, 4, 10], [2, 6, 7, 9], [1, 5, 8]]


@sqlite_only
def test_early_rounds_are_one_game_and_the_final_is_best_of_three(api):
    cup = Running(api, 5, KNOCKOUT | {"qualify": 2}, KNOCKOUT | {"match": {"games": 3}}).draw()
    cup.play_by_seed()
    assert [match["name"] for match in cup.matches()] == ["Quarter-final 2", "Semi-final 1", "Semi-final 2"]
    cup.draw().correct("Semi-final 1", {"games": [[12, 25]]})
    assert cup.seeds("Final") == [4, 2]
    cup.log("Final", "result", games=[[25, 3], [25, 4]])
    places = api.get(f"{cup.url}/standings")["items"]
    assert {cup.ids.index(row["entry"]): row["rank"] for row in places} == {4: 1, 2: 2, 1: 3, 3: 3, 5: 5}


@sqlite_only
def test_a_draw_with_nothing_to_draw_is_refused_with_the_reason(api):
    event = new_event(api)
    lone, swiss = Running(api, 1, KNOCKOUT, event=event), Running(api, 4, SWISS, event=event, name="Swiss")
    assert "at least two entries" in api.post(f"{lone.url}/draw", expect=409)["detail"]
    assert "only 3 rounds without a rematch" in api.post(f"{swiss.url}/draw", expect=400)["detail"]
    lone.enter()
    assert "by hand" in api.post(f"{lone.url}/draw", {"pairings": [lone.ids[1:]]}, expect=400)["detail"]
    lone.draw().play_by_seed()
    assert "complete" in api.post(f"{lone.url}/draw", expect=409)["detail"]


@sqlite_only
def test_unpaid_entries_can_be_left_out_and_join_only_when_added(api):
    swiss = Running(api, 5, {"format": "swiss", "rounds": 3})
    for entry in swiss.ids[1:5]:
        api.post(f"/entries/{entry}/payments", {"amount": 4000, "method": "cash"})
    swiss.draw(paid_only=True).play_by_seed()
    assert swiss.ids[5] not in api.post(f"{swiss.url}/draw/preview")["seeds"]
    swiss.change(admit=[swiss.ids[5]])
    assert swiss.ids[5] in api.post(f"{swiss.url}/draw")["seeds"]


@sqlite_only
def test_a_restored_draw_remembers_who_was_left_out(api):
    swiss = Running(api, 5, {"format": "swiss", "rounds": 3})
    for entry in swiss.ids[1:5]:
        api.post(f"/entries/{entry}/payments", {"amount": 4000, "method": "cash"})
    swiss.draw(paid_only=True)
    api.post(f"{swiss.url}/draw/take-back", {"stage": 1, "round": 1})
    api.post(f"{swiss.url}/draw/restore")
    swiss.play_by_seed()
    assert swiss.ids[5] not in api.post(f"{swiss.url}/draw")["seeds"]


@sqlite_only
def test_seven_entries_give_five_different_byes(api):
    swiss, rested = Running(api, 7, SWISS), set()
    for _ in range(5):
        fixtures = api.post(f"{swiss.url}/draw")["fixtures"]
        rested |= {fixture["entries"][0] for fixture in fixtures if fixture["status"] == "bye"}
        swiss.play_by_seed()
    assert (len(rested), swiss.due()["step"]) == (5, "complete")


@sqlite_only
def test_late_entries_get_a_new_table_and_later_ones_join_the_next_round(api):
    swiss = Running(api, 6, SWISS).draw()
    before = swiss.matches()
    swiss.change(admit=[swiss.enter(), swiss.enter()])
    assert swiss.matches()[:3] == before
    assert sorted(swiss.round(1)[3]) == [7, 8]

    swiss.play_by_seed()
    swiss.draw(pairings=[[swiss.enter(), swiss.ids[1]], [swiss.ids[2], None]])
    assert swiss.round(2) == [[9, 1]]


def test_a_double_click_takes_back_one_round_and_it_can_be_restored(api):
    swiss = Running(api, 6, SWISS).draw()
    swiss.play_by_seed()
    second = swiss.draw().round(2)
    api.post(f"{swiss.url}/draw/take-back", {"stage": 1, "round": 2})
    api.post(f"{swiss.url}/draw/take-back", {"stage": 1, "round": 2}, expect=409)
    assert (len(swiss.round(1)), swiss.round(2)) == (3, [])
    assert (
        "has started"
        in api.post(f"{swiss.url}/draw/take-back", {"stage": 1, "round": 1}, expect=409)["detail"]
    )

    api.post(f"{swiss.url}/draw/restore")
    assert swiss.round(2) == second
    api.post(f"{swiss.url}/draw/restore", expect=409)


@sqlite_only
def test_a_swap_leaves_a_result_standing_and_a_double_click_does_not_undo_it(api):
    knockout = Running(api, 8, KNOCKOUT).draw()
    played = knockout.log("Quarter-final 1", "result", games=[[25, 12]])
    swap = [knockout.ids[5], knockout.ids[7]]
    seen = api.post(f"{knockout.url}/draw/changes/preview", {"swap": swap})
    assert [fixture["name"] for fixture in seen["fixtures"]] == ["Quarter-final 2", "Quarter-final 3"]
    knockout.change(swap=swap, fingerprint=seen["fingerprint"])
    knockout.change(swap=swap, fingerprint=seen["fingerprint"], expect=409)
    assert knockout.round(1) == [[1, 8], [4, 7], [2, 5], [3, 6]]
    assert knockout["Quarter-final 1"] == played


def test_heats_take_a_move_and_a_new_heat_while_one_is_finished(api):
    heats = Running(api, 10, {"format": "heats"}).draw()
    heats.log("Heat 3", "result", places=[1, 2, 3])
    heats.change(move=heats.ids[9], into=heats["Heat 2"]["id"])
    heats.change(admit=[heats.enter() for _ in range(3)])
    assert heats.round(1) == [[3, 4, 10], [1, 6, 7, 9], [2, 5, 8], [11, 12, 13]]
    heats.play_by_seed()
    assert heats.seeds("Final") == [3, 1, 2, 11]


@sqlite_only
def test_the_organizer_picks_the_wildcard_only_among_level_runners_up(api):
    heats = Running(api, 9, {"format": "heats", "wildcard": True}).draw()
    for number, left in enumerate(([0, 2, 5], [0, 2, 5], [0, 3, 5]), 1):
        heats.log(f"Heat {number}", "result", left=left)
    assert heats.seeds("Final") == [1, 2, 3, None]
    heats.change(wildcard=heats.ids[4], expect=409)
    heats.change(wildcard=heats.ids[5])
    assert (heats["Final"]["status"], heats.seeds("Final")) == ("ready", [1, 2, 3, 5])


@sqlite_only
def test_a_tie_for_the_last_qualifying_place_holds_the_next_stage_until_it_is_settled(api):
    groups = Running(api, 3, {"format": "round_robin", "qualify": 2}, KNOCKOUT).draw()
    for match in groups.matches():
        groups.log(match["name"], "result", games=[[25, 10]])
    assert (
        set(api.post(f"{groups.url}/draw", expect=409)["level"])
        == set(groups.due()["level"])
        == set(groups.ids[1:])
    )
    api.post(f"{groups.url}/playoffs", {"entries": groups.ids[2:]}, expect=400)
    api.post(f"{groups.url}/playoffs", {"entries": groups.ids[:0:-1]})
    assert groups.draw().round(1, stage=2) == [[3, 2]]


@sqlite_only
@pytest.mark.slow
def test_each_quarter_of_the_knockout_has_one_entry_from_each_group(api):
    groups = Running(api, 16, {"format": "round_robin", "groups": 4, "qualify": 4}, KNOCKOUT).draw()
    group_of = {
        seed: match["name"].split(",")[0] for match in groups.matches() for seed in groups.seeds(match)
    }
    groups.play_by_seed()
    lines = [group_of[seed] for pair in groups.draw().round(1, stage=2) for seed in pair]
    assert [len(set(lines[at : at + 4])) for at in range(0, 16, 4)] == [4] * 4


@sqlite_only
@pytest.mark.slow
def test_a_large_round_is_paired_in_a_worker(api):
    swiss = Running(api, 202, SWISS).draw()
    assert sorted(seed for pair in swiss.round(1) for seed in pair) == list(range(1, 203))
