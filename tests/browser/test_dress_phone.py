"""A participant with a small phone, no account and time to kill."""

import re

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import plain_http
from tests.rigs.dress import Person
from tests.rigs.people import sign_browser_in
from tests.rigs.rooms import fix_seeds, good_shot
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, new_competition
from tests.rigs.thumb import Thumb, at_rest

pytestmark = [pytest.mark.slow, sqlite_only]


def test_a_participant_finds_when_they_play_and_has_a_game_against_the_bot(
    service, api, open_page, monkeypatch
):
    fix_seeds(monkeypatch)
    octa = new_competition(api, entries=13)
    heats = draw(api, octa)
    joel = Person(open_page("phone"))
    joel.page.goto(plain_http(service.url))
    joel.press("Spring Fest")
    joel.fill({"Find your team or name": "joel 8"})
    joel.press("Find")
    upcoming = joel.page.locator("[data-next]")
    expect(upcoming).to_contain_text(re.compile(r"Next: Heat 2\s+Probably table \d, about \d\d:\d\d"))
    expect(upcoming).to_be_in_viewport(ratio=1)
    joel.look()
    assert len(joel.presses) == 2

    joel.press("Play a game while you wait")
    joel.press("Start the game")
    room_id, thumb = joel.page.url.rpartition("/")[2], Thumb(joel.page)
    while at_rest(joel.page) == "aiming":
        thumb.shoot(**good_shot(service, room_id))
    room = service.api().get(f"/rooms/{room_id}")
    assert room["status"] == "finished"
    expect(joel.page.locator("#verdict")).to_have_text(room["verdict"])
    joel.look()

    joel.press("Rematch")
    [own] = [heat for heat in heats if octa["entries"][7]["id"] in heat["entries"]]
    api.post(f"/matches/{own['id']}/call")
    call = joel.page.get_by_role("dialog", name="Team 8")
    expect(call).to_contain_text("Go to table 1 now")
    joel.press("Tables now", call)
    expect(joel.page.locator("#table-1")).to_contain_text("Team 8")


def test_the_bracket_for_the_chat_group_is_one_tap_from_the_control_room(service, api, open_page):
    octa = new_competition(api, entries=5)
    draw(api, octa)
    page = sign_browser_in(open_page("phone"), service)
    page.goto(plain_http(f"{service.url}/manage/events/{octa['event']}"))

    with page.expect_download() as download:
        page.get_by_role("link", name="the bracket as a picture").click()

    assert download.value.path().read_bytes().startswith(b"\x89PNG")
