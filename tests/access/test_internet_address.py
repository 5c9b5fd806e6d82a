"""Reaching phones that are not on the venue's Wi-Fi."""

import re
from urllib.parse import unquote

import httpx

from tests.rigs.paper import qr_codes
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, new_competition
from tourney.entries import registration

pytestmark = sqlite_only
TUNNEL = "https://fest.example.org"


def test_public_links_take_the_internet_address_and_slips_keep_the_local_one(service, api):
    octa, owner = new_competition(api, entries=4), signed_in(service)
    event = f"/events/{octa['event']}"
    draw(api, octa)
    assert "opens only on the venue's Wi-Fi" in owner.open(f"/manage{event}/print")
    owner.open(f"/manage{event}/connect")

    owner.submit(f"/manage{event}/internet-address", {"address": "fest.example.org/e/1"}, expect=400)
    owner.submit(f"/manage{event}/internet-address", {"address": "Fest.example.org/"})

    assert "opens only" not in owner.open(f"/manage{event}/print")
    owner.open(f"/manage/competitions/{octa['id']}/entries")
    assert f"{TUNNEL}/c/{octa['id']}/enter" in owner.page.text
    api.http.headers["host"] = "fest.example.org"
    assert api.get(f"/entries/{octa['entries'][0]['id']}")["link"].startswith(TUNNEL)
    codes = [code for page in qr_codes(api.get(f"/competitions/{octa['id']}/start.pdf")) for code in page]
    assert {re.match(r"(.*?)/(umpire|m)/", code).groups() for code in codes} == {
        (service.url, "umpire"),
        (TUNNEL, "m"),
    }


def test_those_who_come_through_a_tunnel_share_no_limit_and_prove_nothing_of_the_wifi(
    service, api, monkeypatch
):
    monkeypatch.setattr(registration, "MOST_FROM_AN_ADDRESS", 1)
    alone = new_competition(api, team_size=1, rules="icf", stages=[{"format": "knockout"}])
    api.put(f"/events/{alone['event']}/internet-address", {"address": TUNNEL})

    def apply(name, forwarded=None):
        address, headers = (
            f"{service.url}/api/v1/competitions/{alone['id']}/applications",
            {"x-forwarded-for": forwarded} if forwarded else {},
        )
        return httpx.post(address, json={"players": [{"name": name}]}, headers=headers).status_code

    assert [apply("Asha"), apply("Ravi"), apply("Om", "203.0.113.7"), apply("Ira", "203.0.113.8")] == [
        201
    ] * 4
    assert apply("Tej", "203.0.113.7") == 429
    assert api.get(f"/events/{alone['event']}/connection")["reached_at"] is None


def test_only_the_embeds_and_the_overlay_can_be_framed(service, api):
    octa, visitor = new_competition(api, entries=4), service.visitor()
    draw(api, octa)
    api.post(f"/events/{octa['event']}/calls")
    table, here = api.get(f"/events/{octa['event']}/tables")["items"][0]["id"], f"/c/{octa['id']}"

    for path in (
        f"{here}/embed",
        f"{here}/standings/embed",
        f"/t/{table}/overlay",
        here,
        f"{here}/standings",
    ):
        assert "Team 1" in visitor.open(path)
        assert ("frame-ancestors *" in visitor.page.headers["content-security-policy"]) == bool(
            re.search("embed|overlay", path)
        )


def test_a_call_can_be_sent_to_a_captain_or_the_group_by_the_organizer_alone(service, api):
    octa = new_competition(api, entries=3)
    enter(api, octa, 4, players=[{"name": "Asha"}, {"name": "Ravi", "phone": "9000001101"}])
    draw(api, octa)
    api.post(f"/events/{octa['event']}/calls")
    owner, umpire = signed_in(service), signed_in(service, "umpire", {"id": octa["event"]})

    for one in (owner, umpire):
        one.open(f"/manage/events/{octa['event']}")

    links = re.findall(r'href="https://wa.me/(\d*)\?text=([^"]*)"', owner.page.text)
    assert [phone for phone, text in links if "come to table 1" in unquote(text)] == ["", "919000001101"]
    assert "9000001101" not in umpire.page.text


def test_a_search_says_when_it_has_found_more_than_it_shows(service, api):
    octa, visitor = new_competition(api, entries=13), service.visitor()
    draw(api, octa)

    for page in (f"/c/{octa['id']}?q=", f"/e/{octa['event']}/tables?name="):
        assert "There are more" in visitor.open(page + "team")
        assert "There are more" not in visitor.open(page + "team+1")
