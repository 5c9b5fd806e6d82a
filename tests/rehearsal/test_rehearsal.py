import time

import pytest

from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import matches, new_competition, new_event

pytestmark = sqlite_only


def test_a_real_event_has_no_bots_and_an_empty_one_nobody_to_rehearse(api):
    event = new_event(api)
    assert "real event" in api.put(f"/events/{event['id']}/pace", {"pace": "quick"}, expect=409)["detail"]
    assert "two entries" in api.post(f"/events/{event['id']}/rehearsals", expect=409)["detail"]


@pytest.fixture
def rehearsed(api):
    event = new_event(api)
    real = new_competition(api, event, team_size=1, rules="icf", stages=[{"format": "knockout"}])
    for name in ("Tara", "Uma"):
        api.post(
            f"/competitions/{real['id']}/entries", {"players": [{"name": name, "phone": "+919000000001"}]}
        )
    copy = api.post(f"/events/{event['id']}/rehearsals", {"pace": "paused"})
    return real, api.get(f"/events/{copy['id']}/competitions")["items"][0]


def players(api, competition):
    return [entry["players"][0] for entry in api.get(f"/competitions/{competition['id']}/entries")["items"]]


def test_a_rehearsal_is_listed_only_for_its_organizers(service, api, rehearsed):
    assert [one["name"] for one in api.get("/events")["items"]] == ["Spring Fest", "Rehearsal: Spring Fest"]
    assert [one["name"] for one in service.api().get("/events")["items"]] == ["Spring Fest"]
    assert "Rehearsal" not in service.visitor().open("/")


def test_a_rehearsal_has_its_own_players_with_no_contact_details(api, rehearsed):
    real, copy = rehearsed

    api.patch(f"/players/{players(api, copy)[0]['id']}", {"name": "Dummy"})

    assert [(one["name"], one["phone"]) for one in players(api, copy)] == [("Dummy", ""), ("Uma", "")]
    assert [one["name"] for one in players(api, real)] == ["Tara", "Uma"]
    assert [one["name"] for one in api.get("/players")["items"]] == ["Tara", "Uma"]
    for competition, other in ((real, copy), (copy, real)):
        body = {"players": [{"id": players(api, other)[1]["id"]}]}
        api.post(f"/competitions/{competition['id']}/entries", body, expect=400)


def test_a_rehearsal_takes_no_entries(service, rehearsed):
    application = {"players": [{"name": "Vik", "phone": "+919000000002"}]}

    refusal = service.api().post(f"/competitions/{rehearsed[1]['id']}/applications", application, expect=409)

    assert "rehearsal" in refusal["detail"]


def test_a_rehearsal_does_not_hold_up_an_erasure(api, rehearsed):
    assert api.post(f"/events/{rehearsed[0]['event']}/erasure") == {"erased": 2, "kept": 0}


@pytest.mark.slow
def test_bots_play_a_copy_to_its_champions_and_leave_the_event_alone(service, api):
    event = new_event(api, tables=3)
    short = {"match": {"games": 1, "boards": 1}}
    groups = [{"format": "round_robin", "qualify": 2, **short}, {"format": "knockout", **short}]
    ties = [{"format": "knockout", "tie": {"rubbers": ["singles", "singles", "doubles"]}}]
    real = [
        new_competition(api, event, entries=6),
        new_competition(api, event, entries=3, name="Singles", rules="icf", team_size=1, stages=groups),
        new_competition(api, event, entries=2, name="Squads", rules="online", stages=ties),
    ]
    owner, page = signed_in(service), f"/manage/events/{event['id']}/rehearsal"
    owner.open(page)
    assert "Rehearsal: Spring Fest" in owner.submit(page, {"pace": "flat_out", "seed": "1"})
    copy = owner.page.url.path.rpartition("/")[2]

    deadline = time.monotonic() + 240
    while "Stopped the bots" not in str(api.get(f"/events/{copy}/history", limit=1)):
        assert time.monotonic() < deadline
        time.sleep(0.3)

    twins = api.get(f"/events/{copy}/competitions")["items"]
    assert [{match["status"] for match in matches(api, twin)} for twin in twins] == [{"finished"}] * 3
    assert [matches(api, competition) for competition in real] == [[]] * 3
