"""What the floor, the forecast and a team's page say as the day changes."""

from datetime import datetime

import pytest

from tests.competition.running import Event
from tests.floor.halls import TWO_PM, minutes_after, tables_of
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import log, new_event

pytestmark = sqlite_only


def at(event):
    return f"/events/{event.competition['event']}"


def team_page(service, event, seed):
    return service.visitor().open(event.api.get(f"/entries/{event.ids[seed]}")["link"])


def test_the_forecast_counts_the_rounds_that_the_draw_will_make(api):
    event = Event(api, 9, {"format": "swiss"}).draw()
    event.play_by_seed()
    event.withdraw(9)

    assert api.get(f"{at(event)}/forecast")["matches"] == 12


def one_player_in_two_finals(api):
    """Team 1 is playing the Octa final, and one of its players has a singles final to come."""
    octa = Event(api, 4, {"format": "heats"}).draw()
    singles = Event(api, 1, {"format": "knockout"}, event={"id": octa.competition["event"]})
    player = octa.competition["entries"][0]["players"][0]["id"]
    api.post(f"{singles.url}/entries", {"players": [{"id": player}]})
    api.post(f"/matches/{octa['Final']['id']}/call")
    return octa, octa.start("Final"), singles.draw()["Final"]


def test_reinstating_a_team_into_a_match_in_play_takes_back_its_players_other_call(api):
    octa, _final, other = one_player_in_two_finals(api)
    octa.withdraw(1)
    api.post(f"/matches/{other['id']}/call")

    api.post(f"/entries/{octa.competition['entries'][0]['id']}/reinstatement")

    assert api.get(f"/matches/{other['id']}")["table"] is None


@pytest.mark.parametrize("leaves", ["withdrawal", "retirement"])
def test_a_team_that_leaves_a_match_in_play_is_free_for_another(service, api, leaves):
    octa, final, other = one_player_in_two_finals(api)
    api.post(f"/matches/{other['id']}/call", expect=409)

    if leaves == "withdrawal":
        octa.withdraw(1)
    else:
        log(api, final, "retirement", side=octa.seeds(final).index(1))

    assert "Playing now" not in team_page(service, octa, 1)
    assert api.post(f"/matches/{other['id']}/call")["table_number"] == 2


def on_a_round_clock(service, api, minutes, entries, stage):
    service.clock.stop_at(TWO_PM)
    event = Event(api, entries, stage).draw()
    api.patch(f"{at(event)}/floor", {"round_minutes": minutes, "warning_minutes": 0})
    api.post(f"{at(event)}/round-clock", {"action": "start"})
    return event


def test_a_round_clock_runs_on_through_its_own_calls_and_resets_for_the_next_round(service, api):
    event = on_a_round_clock(service, api, 20, 4, {"format": "knockout"})

    api.post(f"{at(event)}/calls")
    assert minutes_after(TWO_PM, api.get(f"{at(event)}/round-clock")["ends_at"]) == 20

    service.clock.advance(minutes=10)
    event.play_by_seed(round=1)
    api.post(f"{at(event)}/calls")
    assert api.get(f"{at(event)}/round-clock")["seconds_left"] == 1200


@pytest.mark.parametrize("rules", ["octa", "online", "freestyle"])
def test_the_round_clock_is_the_bell_of_a_match_that_has_time_left(service, api, rules):
    stage = {"format": "heats"} if rules == "octa" else {"format": "knockout", "rules": rules, "match": {}}
    final = on_a_round_clock(service, api, 10, 2, stage).start("Final")
    log(api, final, "stroke")
    service.clock.advance(minutes=10)

    log(api, final, "stroke")

    assert "Time is up" in log(api, final, "stroke", expect=409)["detail"]
    log(api, final, "time_up")


def test_the_round_clock_makes_the_board_in_play_the_last_of_an_icf_game(service, api):
    final = on_a_round_clock(service, api, 10, 2, {"format": "knockout"}).start("Final")
    service.clock.advance(minutes=10)
    log(api, final, "stroke")
    log(api, final, "stroke")

    assert log(api, final, "board", winner=0, left=4, queen=None)["status"] == "over"


def test_a_match_that_starts_after_the_bell_has_its_own_time(service, api):
    event = on_a_round_clock(service, api, 10, 2, {"format": "heats"})
    service.clock.advance(minutes=11)
    final = event.start("Final")

    assert [log(api, final, "stroke")["seq"] for _stroke in range(2)] == [3, 4]


def test_results_that_were_only_typed_say_nothing_of_how_long_a_match_takes(service, api):
    service.clock.stop_at(TWO_PM)
    event = Event(api, 10, {"format": "round_robin"}).draw()
    before = minutes_after(TWO_PM, api.get(f"{at(event)}/forecast")["likely"])

    for match in event.matches()[:10]:
        log(api, match, "result", games=[[25, 12]])

    after = api.get(f"{at(event)}/forecast")
    assert after["measured"] == 0
    assert minutes_after(TWO_PM, after["likely"]) == pytest.approx(before * 35 / 45, rel=0.1)


def test_each_entrys_expected_times_follow_its_rounds(api):
    event = Event(api, 8, {"format": "round_robin"}, event=new_event(api, tables=4)).draw()

    starts, matches = api.get(f"{at(event)}/forecast")["starts"], event.matches()

    for entry in event.ids[1:]:
        times = [datetime.fromisoformat(starts[one["id"]]) for one in matches if entry in one["entries"]]
        assert times == sorted(set(times))


def test_the_organizer_sees_a_players_result_that_waits_and_then_the_dispute(service, api):
    event = Event(api, 2, {"format": "knockout"}).draw()
    final, organizer = event["Final"], signed_in(service)
    api.patch(f"{at(event)}/floor", {"players_score": True})
    api.post(f"/matches/{final['id']}/call")

    def send(seed, game):
        team = service.api(event.competition["entries"][seed - 1]["link"].rpartition("/")[2])
        team.post(f"/matches/{final['id']}/proposal", {"games": [game], "entries": final["entries"]})
        return [alert["kind"] for alert in api.get(f"{at(event)}/alerts")["items"]]

    assert send(1, [25, 11]) == ["proposal"]
    assert "To be confirmed" in organizer.open(f"/manage{at(event)}")
    assert send(2, [11, 25]) == ["dispute"]
    assert "Disputed" in organizer.open(f"/manage{at(event)}")
    page = organizer.open(f"/manage/matches/{final['id']}")
    assert "Team 1 (25) and Team 2 (11)" in page and "Team 1 (11) and Team 2 (25)" in page


def test_a_beaten_semi_finalist_is_told_that_it_is_out(service, api):
    event = Event(api, 4, {"format": "knockout"}).draw()
    event.beat(1, 4)

    page = team_page(service, event, 4)

    assert "You are out" in page and "Check in" not in page
    assert "You are out" not in team_page(service, event, 1)


def test_a_runner_up_is_not_out_while_it_may_get_the_wildcard(api):
    event = Event(api, 9, {"format": "heats", "wildcard": True}).draw()
    heat = event.matches("ready")[0]
    log(api, heat, "result", left=[0, 3, 5])

    assert [api.get(f"/entries/{id}/status")["knocked_out"] for id in heat["entries"]] == [False, False, True]


def test_an_entry_is_out_of_a_group_only_once_the_group_is_complete(api):
    event = Event(api, 3, {"format": "round_robin", "qualify": 2}, {"format": "knockout"}).draw()

    def knocked_out():
        return [api.get(f"/entries/{id}/status")["knocked_out"] for id in event.ids[1:]]

    event.beat(1, 3)
    event.beat(2, 3)
    assert knocked_out() == [False, False, False]
    event.beat(1, 2)
    assert knocked_out() == [False, False, True]
    event.draw()
    assert knocked_out() == [False, False, True]


def test_the_next_match_names_the_opponent_or_where_it_will_come_from(api):
    event = Event(api, 3, {"format": "knockout"}).draw()

    opponents = [api.get(f"/entries/{id}/next")["opponents"] for id in event.ids[1:]]

    assert opponents == [["Winner of Semi-final 2"], ["Team 3"], ["Team 2"]]


def test_a_page_with_times_names_the_zone_once(service, api):
    event = Event(api, 4, {"format": "knockout"}).draw()
    paths = [f"/c/{event.id}", *(f"/e/{event.competition['event']}/{page}" for page in ("tables", "hall"))]

    pages = [team_page(service, event, 1), *map(service.visitor().open, paths)]

    assert [page.count("Asia/Kolkata") for page in pages] == [1, 1, 1, 1]


def test_a_slip_hands_in_what_was_entered_before_its_match_moved(service, api):
    service.clock.stop_at(TWO_PM)
    event = Event(api, 2, {"format": "heats"}).draw()
    final, (first, second) = event["Final"], tables_of(api, {"id": event.competition["event"]})
    old_slip = service.api(api.get(f"{at(event)}/slips")["items"][0]["token"])
    api.post(f"/matches/{final['id']}/call", {"table": first})
    service.clock.advance(minutes=5)
    api.post(f"/matches/{final['id']}/call", {"table": second})
    service.clock.advance(minutes=5)

    assert log(old_slip, final, "toss", at=TWO_PM.isoformat())["seq"] == 1
    log(old_slip, final, "start", expect=403)
    old_slip.http.headers["X-Device"] = "left behind"
    assert log(old_slip, final, "start", expect=409)["handed_over"]
    old_slip.post(f"/matches/{final['id']}/takeover", expect=403)
