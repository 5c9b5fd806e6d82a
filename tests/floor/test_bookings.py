from datetime import timedelta

import pytest

from tests.floor.halls import (
    TWO_PM,
    at,
    calls,
    finish,
    knockout,
    ready,
    singles_and_doubles,
    tables_of,
    waits,
)
from tests.floor.test_calls import eventually
from tests.rigs.people import signed_in
from tests.rigs.stories import draw, matches, new_competition, new_event
from tourney.events.tables import Competition


@pytest.fixture(autouse=True)
def at_two(service):
    service.clock.stop_at(TWO_PM)


def after(minutes):
    return (TWO_PM + timedelta(minutes=minutes)).isoformat().replace("+00:00", "Z")


def first_stage(service, competition):
    with service.db.writing() as tx:
        return tx.find(Competition, competition["id"]).stages[0].id


def test_a_fixed_match_is_called_automatically_at_its_time_and_to_its_table(service, api):
    event, singles, doubles = singles_and_doubles(api)
    [first, second], [pairs], tables = ready(api, singles), ready(api, doubles), tables_of(api, event)
    api.put(f"/matches/{second}/booking", {"at": after(10), "table": tables[0]})

    assert waits(api, event)[second]["text"] == "Fixed for 14:10."
    assert waits(api, event)[pairs]["reason"] == "kept"
    assert api.get(f"{at(event)}/forecast")["starts"][second] == after(10)
    upcoming = api.get(f"/entries/{singles['entries'][1]['id']}/next")
    assert (upcoming["fixed_at"], upcoming["fixed_text"]) == (after(10), "Fixed for 14:10 at table 1.")
    assert "Fixed for 14:10 at table 1." in service.visitor().open(f"/e/{event['id']}/tables")
    assert "At 14:10: Ravi v Meher" in service.visitor().open(f"/api/v1{at(event)}/calls.txt")

    api.patch(f"{at(event)}/floor", {"automatic": True})
    assert eventually(lambda: calls(api, event)) == {first: 2}
    service.clock.advance(minutes=10)
    eventually(lambda: calls(api, event) == {first: 2, second: 1})


def test_a_final_keeps_its_table_before_its_sides_are_known(api):
    event = new_event(api, tables=1)
    cup, plate = knockout(api, event, "Cup", entries=4), knockout(api, event, "Plate", entries=2)
    [other], _ = draw(api, plate), draw(api, cup)
    [final], [table] = matches(api, cup, "waiting"), tables_of(api, event)
    api.put(f"/matches/{final['id']}/booking", {"at": after(5), "table": table})

    assert api.post(f"/matches/{other['id']}/call", expect=409)["reason"] == "kept"
    assert api.post(f"/tables/{table}/call")["match"] == ready(api, cup)[0]


def test_the_organizer_may_call_a_fixed_match_early_or_unfix_it(api):
    event, singles, _ = singles_and_doubles(api)
    first, second = ready(api, singles)
    api.put(f"/matches/{first}/booking", {"at": after(60), "table": tables_of(api, event)[2]})
    api.put(f"/matches/{second}/booking", {"at": after(60)})

    assert api.post(f"/matches/{first}/call", expect=409)["can_override"]
    assert api.post(f"/matches/{first}/call", {"override": True})["table_number"] == 3
    api.delete(f"/matches/{second}/booking")
    assert api.post(f"/matches/{second}/call")["table_number"] == 1
    finish(api, first)
    assert api.get(f"{at(event)}/bookings")["items"] == []


def test_a_round_is_fixed_before_it_is_drawn(service, api):
    event = new_event(api)
    swiss = knockout(api, event, "Swiss", entries=4, stages=[{"format": "swiss", "rounds": 2}])
    path = f"/stages/{first_stage(service, swiss)}/rounds/2/booking"
    api.put(path, {"at": after(480)})

    assert api.get(f"{at(event)}/forecast")["early"] > after(480)
    for match in draw(api, swiss):
        finish(api, match["id"])
    draw(api, swiss)
    assert [wait["text"] for wait in waits(api, event).values()] == ["Fixed for 22:00."] * 2
    api.delete(path)
    assert list(waits(api, event).values()) == [None, None]


def test_a_team_tie_is_fixed_before_its_line_ups(api):
    event = new_event(api)
    stage = {"format": "knockout", "tie": {"rubbers": ["singles", "singles", "doubles"]}}
    squads = new_competition(api, event, entries=2, rules="icf", team_size=4, stages=[stage])
    [tie] = draw(api, squads)
    api.put(f"/matches/{tie['id']}/booking", {"at": after(60)})

    assert api.get(f"/entries/{squads['entries'][0]['id']}/next")["fixed_text"] == "Fixed for 15:00."


def test_what_cannot_be_kept_is_refused(service, api):
    event, singles, _ = singles_and_doubles(api)
    first, second = (f"/matches/{id}" for id in ready(api, singles))
    slot, rounds = {"at": after(300), "table": tables_of(api, event)[0]}, first_stage(service, singles)
    api.put(f"{first}/booking", slot)

    def refusal(path, body, status):
        return api.put(f"{path}/booking", body, expect=status)["detail"]

    assert "Another match is fixed to table 1" in refusal(second, slot, 409)
    assert "Give a time, a table or both" in refusal(second, {}, 400)
    assert "That time has passed" in refusal(second, {"at": after(-1)}, 400)
    assert "Singles has no round 3" in refusal(f"/stages/{rounds}/rounds/3", {"at": after(5)}, 400)
    refusal(second, {"table": tables_of(api, new_event(api))[0]}, 400)
    api.post(f"{second}/call")
    assert "has been called" in refusal(second, {"at": after(5)}, 409)


def test_a_round_is_fixed_and_unfixed_on_the_page(service, api):
    event, singles, _ = singles_and_doubles(api)
    organizer, stage = signed_in(service, "organizer", event), first_stage(service, singles)
    organizer.open(f"/manage{at(event)}/bookings")
    typed = {"stage": stage, "round": "2", "date": "2027-03-01", "time": "18:00"}

    assert "Singles, round 2" in organizer.submit(f"/manage{at(event)}/bookings/rounds", typed)
    assert api.get(f"{at(event)}/bookings")["items"] == [
        {"stage": stage, "round": 2, "match": None, "at": after(240), "table": None}
    ]
    assert "Fixed so far" not in organizer.submit(f"/manage/stages/{stage}/rounds/2/unfix")
