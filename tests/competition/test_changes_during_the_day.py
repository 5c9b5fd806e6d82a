"""Withdrawals, late entries, disqualifications and changed settings, through the API."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.competition.running import Event
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import log

pytestmark = sqlite_only


def squads(api, count, format, rubbers):
    stage = {"format": format, "tie": {"rubbers": ["singles"] * rubbers}}
    return Event(api, count, stage, team_size=3).draw()


def won_by(event, tie, seed):
    return [[25 if one == seed else 12 for one in event.seeds(tie)]]


def test_reinstating_a_squad_gives_its_tie_back_with_the_rubbers_played(api):
    event = squads(api, 2, "knockout", 3)
    tie = event.between(1, 2)
    log(api, event.line_up(tie, 3)[0], "result", games=won_by(event, tie, 2))
    before = event.tie(tie)

    event.withdraw(2)
    assert event.tie(tie)["rubbers_won"] == [2, 1]
    event.reinstate(2)

    assert event.tie(tie) == before


def test_a_squad_that_leaves_keeps_the_rubbers_it_won_and_with_enough_of_them_the_tie(api):
    event = squads(api, 3, "round_robin", 5)
    tie = event.between(1, 2)
    for rubber in event.line_up(tie, 5)[:3]:
        log(api, rubber, "result", games=won_by(event, tie, 1))

    event.withdraw(1)

    after = event.tie(tie)
    assert dict(zip(event.seeds(tie), after["rubbers_won"], strict=True)) == {1: 3, 2: 2}
    assert [rubber["result"]["ending"] for rubber in after["rubbers"]] == ["played"] * 3 + ["walkover"] * 2
    assert event.column("points") == {1: 2, 2: 0, 3: 2}


@pytest.mark.parametrize("has_line_ups", [False, True])
def test_a_walkover_in_a_team_tie_is_worth_every_rubber(api, has_line_ups):
    event = squads(api, 3, "round_robin", 3)
    tie = event.between(1, 2)
    if has_line_ups:
        event.line_up(tie, 3)

    log(api, tie, "walkover", absent=[event.seeds(tie).index(2)])

    assert (event.column("net")[1], event.column("rubbers", stage=1)[1]) == (75, 3)


def test_a_substitute_takes_the_unplayed_rubbers_and_not_those_played(api):
    event = squads(api, 2, "knockout", 5)
    tie = event.between(1, 2)
    log(api, event.line_up(tie, 5)[0], "result", games=won_by(event, tie, 1))
    leaving = event.competition["entries"][0]["players"][0]["id"]

    body = {"leaving": leaving, "joining": {"name": "Noor"}, "reason": "Unwell"}
    api.post(f"/entries/{event.ids[1]}/substitutions", body)

    squad = event.tie(tie)["squads"][0]
    assert squad["line_up"][0] == [leaving]
    assert [squad["players"][id] for id in squad["line_up"][3]] == ["Noor"]
    log(api, event.tie(tie)["rubbers"][3], "result", games=won_by(event, tie, 1))
    [row] = [row for row in api.get(f"{event.url}/results.csv").decode().splitlines() if "Noor" in row]
    assert "rubber 4" in row


def test_a_new_match_length_leaves_byes_and_walkovers_worth_what_they_were(api):
    event = Event(api, 7, {"format": "swiss"}).draw()
    first, second, third = event.matches()
    event.withdraw(event.seeds(first)[1])
    log(api, second, "walkover", absent=[1])
    log(api, third, "result", games=[[25, 12]])
    before = event.column("net")

    event.set_games(3)

    assert event.column("net") == event.column("net", round=1) == before
    assert sorted(before.values())[-3:] == [25, 25, 25]
    assert api.get(f"/matches/{first['id']}")["games"] == [[25, 0]]


def test_the_first_draw_fixes_the_number_of_swiss_rounds(api):
    event = Event(api, 4, {"format": "swiss"}).draw()
    event.play_by_seed()
    event.enter()
    event.draw().play_by_seed()

    assert event.due()["step"] == "complete"


def test_an_entry_left_out_as_absent_plays_from_the_round_after_it_checks_in(api):
    event = Event(api, 7, {"format": "swiss"})
    for entry in event.ids[1:6]:
        api.put(f"/entries/{entry}/check-in", {"present": True})
    event.draw(present_only=True)

    api.put(f"/entries/{event.ids[6]}/check-in", {"present": True})

    [alert] = api.get(f"/events/{event.competition['event']}/alerts")["items"]
    assert "Team 6" in alert["text"] and "Team 7" not in alert["text"]
    event.play_by_seed()
    assert {seed for pair in event.draw().round(2) for seed in pair} == {1, 2, 3, 4, 5, 6}


def group_and_final(api):
    event = Event(api, 5, {"format": "round_robin", "qualify": 2}, {"format": "knockout"}).draw()
    event.play_by_seed()
    event.withdraw(2)
    return event.draw()


def above_the_line(event):
    [group] = event.api.get(f"{event.url}/standings/groups")["groups"]
    return [event.ids.index(row["entry"]) for row in group["rows"][: group["above_line"]] if row["goes_on"]]


def test_a_reinstated_qualifier_takes_its_place_in_a_final_that_has_not_started(api):
    event = group_and_final(api)
    assert event.seeds("Final") == above_the_line(event) == [1, 3]

    event.reinstate(2)

    assert event.seeds("Final") == above_the_line(event) == [1, 2]


def test_the_table_shows_who_is_in_a_final_that_was_kept(api):
    event = group_and_final(api)
    event.start("Final")

    event.reinstate(2)

    assert event.seeds("Final") == above_the_line(event) == [1, 3]


def test_level_runners_up_make_a_play_off_for_the_wildcard_due(api):
    event = Event(api, 9, {"format": "heats", "wildcard": True}).draw()
    for heat, left in zip(event.matches("ready"), ([0, 3, 5], [1, 3, 6], [2, 4, 5]), strict=True):
        log(api, heat, "result", left=left)

    due = event.due()
    [alert] = api.get(f"/events/{event.competition['event']}/alerts")["items"]
    assert due["step"] == "playoff" and "play-off" in alert["text"]
    api.post(f"{event.url}/playoffs", {"entries": due["level"][::-1]})
    assert event["Final"]["status"] == "ready" and due["level"][1] in event["Final"]["entries"]


def test_with_no_seeds_the_recommended_plan_has_everyone_play_round_one(api):
    event = Event(api, 17, {"format": "heats"})
    api.put(f"{event.url}/seeds", {"seeds": dict.fromkeys(event.ids[1:])})

    [plan] = [plan for plan in api.get(f"{event.url}/draw/plans")["items"] if plan["recommended"]]

    assert sum(plan["rounds"][0]) == 17


def test_a_typed_retirement_scores_as_one_on_the_pad_does(api):
    event = Event(api, 4, {"format": "knockout", "match": {"games": 3}}).draw()
    on_pad, typed = event.start("Semi-final 1"), event["Semi-final 2"]
    log(api, on_pad, "game", score=[18, 25])
    log(api, on_pad, "board", winner=0, left=4, queen=None)
    log(api, on_pad, "board", winner=1, left=6, queen=None)

    log(api, on_pad, "retirement", side=1)
    log(api, typed, "result", games=[[18, 25], [4, 6]], absent=[1], absence="retirement")

    assert on_pad["games"] == typed["games"] == [[18, 25], [25, 6], [25, 0]]


def test_an_undo_cannot_bring_back_a_team_that_was_withdrawn(api):
    event = Event(api, 4, {"format": "heats"}).draw()
    final = event.start("Final")
    log(api, final, "stroke")
    event.withdraw(event.seeds(final)[0])

    log(api, final, "undo")
    log(api, final, "result", left=[1, 3, 4, 5])

    assert final["result"]["places"] == [4, 1, 2, 3]


def test_an_umpire_cannot_undo_an_absence_that_the_organizer_entered(service, api):
    event = Event(api, 2, {"format": "knockout"}).draw()
    final = event["Final"]
    api.post(f"/matches/{final['id']}/call")
    slip = api.get(f"/events/{event.competition['event']}/slips")["items"][0]
    log(api, final, "disqualification", side=0)

    assert "only the organizer" in log(service.api(slip["token"]), final, "undo", expect=409)["detail"]
    assert log(api, final, "undo")["status"] == "ready"


def test_a_withdrawal_and_its_undoing_leave_a_match_in_play_as_it_was(api):
    event = Event(api, 2, {"format": "knockout"}).draw()
    final = event.start("Final")
    before = log(api, final, "board", winner=0, left=4, queen=0)

    event.withdraw(1)
    assert event["Final"]["games"] == [[7, 25]]
    event.reinstate(1)

    assert event["Final"] == before


@pytest.mark.parametrize("format", ["heats", "knockout"])
def test_disqualifying_the_leader_of_a_match_that_waits_to_be_confirmed_takes_its_win(api, format):
    event = Event(api, 8 if format == "heats" else 4, {"format": format}).draw()
    match = event.start(event.matches("ready")[0])
    leader = event.seeds(match)[0]
    if format == "heats":
        log(api, match, "set_position", position={"left": [1, 3, 4, 5]})
        log(api, match, "time_up")
    else:
        log(api, match, "concede", side=1, what="match")
    assert match["status"] == "over"

    event.withdraw(leader, disqualified=True)
    if format == "heats":
        log(api, match, "confirm")

    assert api.get(f"/matches/{match['id']}")["result"]["places"][1] == 1
    assert leader not in event.seeds("Final")


@pytest.mark.parametrize("format", ["round_robin", "knockout", "double_elimination", "swiss"])
def test_a_disqualified_winner_is_placed_last_and_the_others_move_up(api, format):
    event = Event(api, 4, {"format": format})
    while event.due()["step"] == "draw":
        event.draw().play_by_seed()
    before = event.column("rank")

    event.withdraw(1, disqualified=True)

    assert event.column("rank") == {seed: 4 if seed == 1 else rank - 1 for seed, rank in before.items()}


@pytest.mark.slow
def test_an_entry_that_never_came_gets_no_certificate(api):
    event = Event(api, 3, {"format": "round_robin"}).draw()
    event.beat(1, 2)
    for match in event.matches("ready"):
        log(api, match, "walkover", absent=[event.seeds(match).index(3)])

    printed = event.certificates()

    assert "First place" in printed and "Second place" in printed
    assert "Third" not in printed and event.competition["entries"][2]["players"][0]["name"] not in printed


def test_a_result_for_sides_that_a_correction_has_replaced_is_refused(api):
    event = Event(api, 4, {"format": "knockout"}).draw()
    event.play_by_seed(round=1)
    seen = event["Final"]
    event.correct("Semi-final 1", {"games": [[12, 25]]})

    refusal = log(api, seen, "result", expect=409, games=[[25, 7]], entries=seen["entries"])

    assert refusal["entries"] == event["Final"]["entries"] and event["Final"]["status"] == "ready"


def test_a_log_entry_for_sides_that_were_swapped_is_refused(api):
    event = Event(api, 4, {"format": "knockout"}).draw()
    seen = event["Semi-final 1"]
    event.change(swap=event.ids[1:3])

    log(api, seen, "toss", expect=409, entries=seen["entries"])

    assert log(api, seen, "toss", entries=event["Semi-final 1"]["entries"])["seq"] == 1


def test_a_time_in_the_future_does_not_ring_the_bell(api):
    final = Event(api, 4, {"format": "heats"}).draw().start("Final")

    log(api, final, "stroke", at=(datetime.now(UTC) + timedelta(hours=2)).isoformat())

    assert log(api, final, "stroke")["clock"]["elapsed"] < 60


def test_a_heat_keeps_its_table_when_a_late_team_takes_its_free_seat(api):
    event = Event(api, 7, {"format": "heats"}).draw()
    called = {heat["id"]: api.post(f"/matches/{heat['id']}/call") for heat in event.matches("ready")}

    event.change(admit=[event.enter()])

    for heat in event.matches("ready"):
        assert len(heat["entries"]) == 4
        assert (heat["table"], heat["called_at"]) == (
            called[heat["id"]]["table_number"],
            called[heat["id"]]["called_at"],
        )


def test_an_entry_can_come_back_after_its_opponent_has_played_on_if_that_is_kept(api):
    event = Event(api, 4, {"format": "knockout"}).draw()
    event.withdraw(4, disqualified=True)
    event.play_by_seed()

    assert [match["name"] for match in event.reinstate(4, expect=409)["matches"]] == ["Final"]
    event.reinstate(4, downstream="keep")

    assert event.column("rank") == {1: 1, 2: 2, 3: 3, 4: 3}


@pytest.mark.parametrize(("left", "places"), [([3, 2, 4, 5], [2, 1, 3, 4]), ([2, 2, 3, 5], [1, 2, 3, 4])])
def test_corrected_counts_decide_the_places_and_a_tie_break_stands_only_for_the_same_tie(
    service, api, left, places
):
    event, organizer = Event(api, 4, {"format": "heats"}).draw(), signed_in(service)
    final = event.log("Final", "result", left=[2, 2, 4, 5], places=[1, 2, 3, 4])
    organizer.open(page := f"/manage/matches/{final['id']}/correct")
    shown = dict(re.findall(r'name="(places\.\d)"[^>]*value="(\d*)"', organizer.page.text))

    organizer.submit(page, shown | {f"left.{side}": str(count) for side, count in enumerate(left)})
    organizer.submit(organizer.page.url.raw_path.decode(), {"reason": "Misread"})

    assert len(shown) == 4 and event["Final"]["result"]["places"] == places


def test_the_result_form_is_refused_once_its_sides_have_changed(service, api):
    event, organizer = Event(api, 4, {"format": "knockout"}).draw(), signed_in(service)
    organizer.open(page := f"/manage/matches/{event['Semi-final 1']['id']}")
    event.change(swap=event.ids[1:3])

    assert "have changed" in organizer.submit(f"{page}/result", {"games.0.0": "25", "games.0.1": "7"}, 409)


def test_a_substitute_takes_a_rubber_that_is_to_be_played_again(api):
    event = squads(api, 2, "knockout", 3)
    tie = event.between(1, 2)
    rubber = log(api, event.line_up(tie, 3)[0], "result", games=won_by(event, tie, 1))
    body = {"leaving": event.competition["entries"][0]["players"][0]["id"], "joining": {"name": "Noor"}}
    api.post(f"/entries/{event.ids[1]}/substitutions", body | {"reason": "Unwell"})

    event.correct(rubber, None)

    squad = event.tie(tie)["squads"][0]
    assert [squad["players"][id] for id in squad["line_up"][0]] == ["Noor"]


def test_a_forfeit_by_two_sides_stands_as_it_was_once_the_next_round_is_drawn(api):
    event = squads(api, 4, "swiss", 3)
    tie, other = event.matches()
    event.start(event.line_up(tie, 3)[0])
    event.withdraw(event.seeds(tie)[0], disqualified=True)
    event.withdraw(event.seeds(tie)[1])
    log(api, other, "result", places=[1, 2])
    before = event.tie(tie)

    event.draw().set_games(3)

    assert event.tie(tie)["match"]["result"] == before["match"]["result"]
