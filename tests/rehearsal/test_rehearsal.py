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


def test_a_rehearsal_is_listed_below_the_real_event(service, api):
    event = new_event(api)
    new_competition(api, event, entries=2)
    service.clock.advance(minutes=1)
    api.post(f"/events/{event['id']}/rehearsals", {"pace": "paused"})

    listed = [one["name"] for one in service.api().get("/events")["items"]]

    assert listed == ["Spring Fest", "Rehearsal: Spring Fest"]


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
