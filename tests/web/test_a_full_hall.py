"""What pages share is never out of date for those whom it concerns."""

import html
import re

import pytest

from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition
from tourney.web.live import cache, crowd

pytestmark = sqlite_only


@pytest.fixture
def octa(api):
    competition = new_competition(api, entries=8)
    competition["heat"] = draw(api, competition)[0]
    return competition


def own_path(entry):
    return "/team/" + entry["link"].rpartition("/")[2]


def test_in_a_crowd_a_team_still_sees_its_call_its_result_its_receipt_and_its_revocation(
    service, api, octa, monkeypatch
):
    monkeypatch.setattr(cache, "CROWDED", 0)
    entry, phone = octa["entries"][0], service.visitor()
    paths = (own_path(entry), f"/c/{octa['id']}?team={entry['id']}")
    assert not any("Called" in phone.open(path) for path in paths)

    api.post(f"/matches/{octa['heat']['id']}/call")
    assert all("Called" in phone.open(path) for path in paths)
    log(api, octa["heat"], "result", left=[1, 2, 3, 4])
    assert all("3 left" in phone.open(path) for path in paths)
    api.post(f"/entries/{entry['id']}/payments", {"amount": 4000, "method": "cash"})
    assert "Receipt 1" in phone.open(paths[0])
    api.post(f"/entries/{entry['id']}/link")
    phone.open(paths[0], expect=404)


def test_a_change_that_a_page_does_not_show_costs_a_304(service, api, octa):
    http, path = service.visitor().http, own_path(octa["entries"][0])
    etag = http.get(path).headers["etag"]

    api.post(f"/entries/{octa['entries'][1]['id']}/payments", {"amount": 4000, "method": "cash"})

    assert http.get(path, headers={"if-none-match": etag}).status_code == 304


def test_two_phones_on_one_teams_page_each_get_a_form_that_works(service, api, octa):
    api.patch(f"/events/{octa['event']}/fee-settings", {"upi_id": "fest@bank"})
    phones, path = [service.visitor(), service.visitor()], own_path(octa["entries"][0])
    for phone in phones:
        phone.open(path)

    assert len({re.search(r'name="_csrf" value="(\w+)"', phone.page.text)[1] for phone in phones}) == 2
    assert "Thank you" in phones[1].submit(
        f"{path}/payment-claims", {"reference": "123456789012", "amount": "40"}
    )


def test_a_shared_card_follows_a_stroke_and_a_new_name(service, api, octa):
    organizer, entry, heat = signed_in(service), octa["entries"][0], octa["heat"]
    api.post(f"/matches/{heat['id']}/call")
    log(api, heat, "toss", seat=0)
    log(api, heat, "start")
    assert "5 left" not in organizer.open(f"/manage/events/{octa['event']}") + organizer.open(
        f"/m/{heat['id']}"
    )

    log(api, heat, "stroke", pocketed=[1, 0, 0, 0])
    assert "5 left" in organizer.open(f"/manage/events/{octa['event']}")
    api.patch(f"/players/{entry['players'][0]['id']}", {"name": "Zubin"})
    organizer.open(f"/m/{heat['id']}")
    assert "<bdi>Zubin</bdi>" in organizer.page.text


def test_a_full_server_asks_viewers_to_come_back_and_lets_umpires_in(service, api, octa, monkeypatch):
    http = service.visitor().http
    stream = html.unescape(re.search(r'data-live="(.*?)"', http.get(f"/c/{octa['id']}").text)[1])
    monkeypatch.setattr(crowd, "MOST_STREAMS", 0)
    refused = [http.get(stream)]
    monkeypatch.setattr(crowd, "MOST_WAITING", 0)
    refused.append(http.get(f"/c/{octa['id']}"))

    assert [(one.status_code, one.headers["retry-after"]) for one in refused] == [(503, "3")] * 2
    assert log(api, octa["heat"], "toss")["seq"] == api.get(f"/matches/{octa['heat']['id']}")["seq"] == 1
