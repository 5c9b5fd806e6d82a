import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest

from tests.floor.halls import (
    TWO_PM,
    at,
    calls,
    finish,
    knockout,
    minutes_after,
    ready,
    singles_and_doubles,
    tables_of,
    waits,
)
from tests.rigs.service import Service, postgres_only, sqlite_only
from tests.rigs.stories import draw, log, new_competition, new_event
from tourney.competition.matches.tables import Match
from tourney.events.tables import Event, OnlineStage
from tourney.floor import background
from tourney.floor import calls as calling


def eventually(check):
    deadline = time.monotonic() + 20
    while not (answer := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return answer


def test_a_person_in_two_competitions_is_called_to_one_match_and_the_other_says_whom_it_waits_for(api):
    event, singles, doubles = singles_and_doubles(api)
    [first, second], [pairs] = ready(api, singles), ready(api, doubles)

    api.post(f"/matches/{first}/call")

    assert waits(api, event)[pairs]["reason"] == "people"
    refused = api.post(f"/matches/{pairs}/call", {"override": True}, expect=409)
    assert "Waits for Asha and Ishaan, now at table 1." in refused["detail"]
    api.post(f"{at(event)}/calls")
    assert calls(api, event) == {first: 1, second: 2}


def test_a_player_rests_for_ten_minutes_unless_the_organizer_overrides_it(service, api):
    event, singles, doubles = singles_and_doubles(api)
    api.patch(f"{at(event)}/floor", {"rest_minutes": 10})
    [pairs] = ready(api, doubles)
    service.clock.stop_at(TWO_PM)
    finish(api, ready(api, singles)[0])

    service.clock.advance(minutes=9)
    assert waits(api, event)[pairs]["text"] == "Asha and Ishaan rest until 14:10."
    assert api.post(f"/matches/{pairs}/call", expect=409)["can_override"]
    api.post(f"/matches/{pairs}/call", {"override": True})
    api.delete(f"/matches/{pairs}/call")

    service.clock.advance(minutes=2)
    assert api.post(f"/matches/{pairs}/call")["table_number"] == 1


@sqlite_only
def test_a_walkover_earns_nobody_a_rest(api):
    event, singles, doubles = singles_and_doubles(api)
    api.patch(f"{at(event)}/floor", {"rest_minutes": 10})

    log(api, api.get(f"/matches/{ready(api, singles)[0]}"), "walkover", absent=[1])

    api.post(f"/matches/{ready(api, doubles)[0]}/call")


@pytest.fixture
def hall(api):
    """Three tables, three heats and their final."""
    event = new_event(api, tables=3)
    return event, tables_of(api, event), draw(api, new_competition(api, event, entries=12))


def test_a_table_takes_one_match_and_none_while_out_of_use(api, hall):
    _, (one, two, three), heats = hall
    api.patch(f"/tables/{two}", {"in_use": False})

    assert api.post(f"/tables/{three}/call")["match"] == heats[0]["id"]

    second = f"/matches/{heats[1]['id']}/call"
    assert "already has a match" in api.post(second, {"table": three}, expect=409)["detail"]
    assert "out of use" in api.post(second, {"table": two}, expect=409)["detail"]
    api.post(second, {"table": one})
    assert "No table is free" in api.post(f"/matches/{heats[2]['id']}/call", expect=409)["detail"]


@sqlite_only
def test_a_call_needs_known_sides_and_a_table_of_the_same_event(api, hall):
    _, _, (heat, *_others, final) = hall
    elsewhere = tables_of(api, new_event(api))[0]

    api.post(f"/matches/{heat['id']}/call", {"table": elsewhere}, expect=400)
    api.post(f"/matches/{final['id']}/call", {"override": True}, expect=409)


def test_a_match_in_play_can_change_tables_but_not_go_back_to_the_queue(api, hall):
    event, (one, two, three), (playing, waiting, *_others) = hall
    api.patch(f"/tables/{two}", {"in_use": False})
    api.post(f"/matches/{playing['id']}/call", {"table": three})
    log(api, playing, "toss")
    log(api, playing, "start")

    api.delete(f"/matches/{playing['id']}/call", expect=409)
    api.post(f"/matches/{playing['id']}/call", {"table": one})
    api.post(f"/matches/{waiting['id']}/call")

    assert calls(api, event) == {playing["id"]: 1, waiting["id"]: 3}


@postgres_only
@pytest.mark.parametrize(("locked", "statuses"), [(True, [201, 409]), (False, [201, 201])])
def test_only_the_lock_keeps_two_organizers_from_one_table(service, api, monkeypatch, locked, statuses):
    event = new_event(api, tables=1)
    heats = draw(api, new_competition(api, event, entries=8))[:2]
    clients = [service.owner() for _ in heats]
    both_checked, put = Barrier(2), calling.put_on_table

    def put_together(*call):
        with suppress(BrokenBarrierError):
            both_checked.wait(0.5 if locked else 20)
        put(*call)

    monkeypatch.setattr(calling, "put_on_table", put_together)
    if not locked:
        monkeypatch.setattr(calling, "lock_whole_event", lambda tx, id: tx.find(Event, id))

    def call(client, heat):
        return client.http.post(f"/matches/{heat['id']}/call", json={}).status_code

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(call, clients, heats)) == statuses


@sqlite_only
def test_a_late_team_and_a_break_hold_matches_back(service, api):
    service.clock.stop_at(TWO_PM)
    event = new_event(api)
    first, second, _ = draw(api, new_competition(api, event, entries=8))
    api.put(f"/entries/{first['entries'][0]}/not-before", {"at": "2027-03-01T15:00:00+05:30"})
    day = {"date": "2027-03-01", "opens": "09:00", "closes": "18:00"}
    api.patch(f"{at(event)}/floor", {"days": [day | {"breaks": [{"start": "13:30", "end": "14:30"}]}]})

    said = {id: wait["text"] for id, wait in waits(api, event).items()}

    assert said == {first["id"]: "Not before 15:00.", second["id"]: "No play until 14:30."}
    api.put(f"/entries/{first['entries'][0]}/not-before", {"at": "2027-03-01T13:00:00+05:30"}, expect=400)
    api.put(f"/entries/{first['entries'][0]}/not-before", {"at": None})
    service.clock.advance(minutes=31)
    assert len(api.post(f"{at(event)}/calls")["items"]) == 2


@sqlite_only
def test_impossible_hours_are_refused(api):
    event, day = new_event(api), {"date": "2027-03-01", "opens": "09:00", "closes": "18:00"}

    for days in (
        [day, day],
        [day | {"closes": "09:00"}],
        [day | {"breaks": [{"start": "19:00", "end": "20:00"}]}],
    ):
        api.patch(f"{at(event)}/floor", {"days": days}, expect=400)


def test_the_automatic_caller_follows_results_and_the_end_of_a_rest(service, api):
    event = new_event(api, tables=1)
    first, second, final = (match["id"] for match in draw(api, new_competition(api, event, entries=8)))
    assert api.get(f"{at(event)}/floor")["automatic"] is False

    api.patch(f"{at(event)}/floor", {"automatic": True, "rest_minutes": 10})
    eventually(lambda: first in calls(api, event))
    api.delete(f"/matches/{first}/call")
    eventually(lambda: second in calls(api, event))
    finish(api, second)
    finish(api, first)

    assert waits(api, event)[final]["reason"] == "rest"
    service.clock.advance(minutes=10)
    eventually(lambda: final in calls(api, event))


@sqlite_only
def test_a_stroke_does_not_wake_the_automatic_caller(api, monkeypatch):
    event = new_event(api, tables=1)
    first, second, _ = draw(api, new_competition(api, event, entries=8))
    log(api, first, "toss")
    log(api, first, "start")
    looks, look = [], background._automatic_events
    monkeypatch.setattr(background, "_automatic_events", lambda tx: looks.append(1) or look(tx))
    api.patch(f"{at(event)}/floor", {"automatic": True})
    eventually(lambda: second["id"] in calls(api, event))
    seen = len(looks)

    for _ in range(10):
        log(api, first, "stroke")

    assert len(looks) <= seen + 1  # The call itself wakes it once more.


@postgres_only
def test_two_servers_call_each_match_once(service, api):
    event = new_event(api, tables=2)
    competition = new_competition(api, event, entries=16)
    draw(api, competition)
    with Service(service.database):
        api.patch(f"{at(event)}/floor", {"automatic": True})
        played = []
        while len(played) < 5:
            called = eventually(lambda: calls(api, event))
            assert len(set(called.values())) == len(called)
            played.append(finish(api, next(iter(called)))["id"])

    history = api.get(f"{at(event)}/history")["items"]
    assert sum(change["author"] == "Automatic calling" for change in history) == len(set(played)) == 5


@sqlite_only
def test_a_round_clock_needs_a_length_that_is_longer_than_its_warning(api):
    event = at(new_event(api))

    api.post(f"{event}/round-clock", {"action": "start"}, expect=409)
    assert api.patch(f"{event}/floor", {"round_minutes": 5}, expect=400)["field"] == "warning_minutes"


@sqlite_only
def test_round_based_play_shares_a_clock_and_moves_people_on(service, api):
    service.clock.stop_at(TWO_PM)
    event = new_event(api, tables=4)
    league = knockout(api, event, "League", entries=4, stages=[{"format": "round_robin"}])
    by_id = {match["id"]: match for match in draw(api, league)}
    clock = f"{at(event)}/round-clock"
    api.patch(f"{at(event)}/floor", {"round_minutes": 30})
    api.post(f"{at(event)}/calls")
    first = calls(api, event)

    running = api.post(clock, {"action": "start"})
    assert [minutes_after(TWO_PM, running[moment]) for moment in ("warns_at", "ends_at")] == [25, 30]
    service.clock.advance(minutes=10)
    assert api.post(clock, {"action": "pause"})["seconds_left"] == 20 * 60
    one, other = first
    finish(api, one)
    for match in waits(api, event):
        assert api.post(f"/matches/{match}/call", {"override": True}, expect=409)["reason"] == "people"
    finish(api, other)
    api.post(f"{at(event)}/calls")

    assert [by_id[id]["round"] for id in calls(api, event)] == [2, 2]
    assert not set(first.values()) & set(calls(api, event).values())
    assert api.get(clock) == {"started": False, "ends_at": None, "warns_at": None, "seconds_left": 30 * 60}


@sqlite_only
def test_the_rounds_bell_ends_a_game_that_has_no_clock_of_its_own(service, api):
    event = new_event(api, tables=2)
    stages = [{"format": "swiss", "match": {"games": 1}}]
    first, second = draw(api, knockout(api, event, "Swiss", entries=4, stages=stages))
    api.patch(f"{at(event)}/floor", {"round_minutes": 30})
    api.post(f"{at(event)}/calls")
    api.post(f"{at(event)}/round-clock", {"action": "start"})

    def alerts():
        return {one["match"]: one["kind"] for one in api.get(f"{at(event)}/alerts")["items"]}

    service.clock.advance(minutes=20)
    assert alerts() == {}  # With no umpires, the players are simply playing.
    log(api, first, "toss", seat=0)
    log(api, first, "start")
    service.clock.advance(minutes=10)
    assert alerts() == {first["id"]: "time_up", second["id"]: "grace"}

    log(api, first, "time_up")
    assert first["id"] not in alerts()
    log(api, first, "board", winner=1, left=4, queen=None)
    assert log(api, first, "confirm")["games"] == [[0, 4]]


@sqlite_only
def test_a_team_tie_is_called_rubber_by_rubber_once_its_line_ups_are_in(api):
    event = new_event(api, tables=4)
    stages = [{"format": "knockout", "tie": {"rubbers": ["singles", "singles", "doubles"]}}]
    cup = knockout(api, event, "Cup", team_size=2, entries=4, stages=stages)
    tie = draw(api, cup)[0]
    assert api.get(f"{at(event)}/forecast")["matches"] == 3 * 3
    assert [one["kind"] for one in api.get(f"{at(event)}/alerts")["items"]] == ["line_ups"] * 2
    api.post(f"/matches/{tie['id']}/call", expect=409)

    for entry in cup["entries"]:
        if entry["id"] in tie["entries"]:
            one, other = (player["id"] for player in entry["players"])
            api.put(
                f"/matches/{tie['id']}/line-ups/{entry['id']}", {"rubbers": [[one], [other], [one, other]]}
            )

    assert len(api.post(f"{at(event)}/calls")["items"]) == 2
    assert [wait["reason"] for wait in waits(api, event).values()] == ["people"]
    assert api.get(f"{at(event)}/forecast")["matches"] == 3 * 3


@sqlite_only
def test_a_stage_played_online_is_never_called_or_forecast(service, api):
    event = new_event(api)
    cup = knockout(api, event, "Cup", entries=2, rules="online")
    [final] = draw(api, cup)
    with service.db.writing() as tx:
        tx.add(OnlineStage(event_id=event["id"], stage_id=tx.find(Match, final["id"]).stage_id))

    assert api.post(f"{at(event)}/calls")["items"] == []
    assert "played online" in api.post(f"/matches/{final['id']}/call", expect=409)["detail"]
    assert api.get(f"{at(event)}/forecast")["matches"] == 0
    assert api.get(f"/entries/{final['entries'][0]}/next")["table_number"] is None
