import json
import re

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.rooms import fix_seeds, good_shot
from tests.rigs.service import sqlite_only
from tests.rigs.thumb import PATIENCE, Thumb, at_rest, start_game

pytestmark = [sqlite_only, pytest.mark.slow]


@pytest.fixture(autouse=True)
def same_games(monkeypatch):
    fix_seeds(monkeypatch)


def drawn(page):
    return json.loads(page.get_attribute("#board", "data-discs"))


def stored(service, room_id, **query):
    return service.api().get(f"/rooms/{room_id}", **query)


def lying(room):
    return [[disc["colour"], disc["x"], disc["y"]] for disc in room["discs"]]


def press(page, less, more, steps):
    """Whole steps, then tenths with Shift."""
    key, whole = more if steps > 0 else less, int(abs(steps))
    for stroke in [key] * whole + [f"Shift+{key}"] * round((abs(steps) - whole) * 10):
        page.keyboard.press(stroke)


def test_a_board_against_a_bot_is_finished_by_touch_and_replayed(service, open_page):
    page = open_page("phone")
    room_id, thumb = start_game(page, service), Thumb(page)
    at_rest(page)
    assert_fits(page)
    assert_accessible(page)

    thumb.shoot(**good_shot(service, room_id))
    at_rest(page)
    before = drawn(page)
    page.reload()
    assert (at_rest(page), drawn(page)) == ("aiming", before)
    while at_rest(page) == "aiming":
        thumb.shoot(**good_shot(service, room_id))

    room = stored(service, room_id)
    expect(page.locator("#verdict")).to_have_text(room["verdict"])
    assert drawn(page) == lying(room)
    assert_accessible(page)
    offer = page.get_by_role("button", name="Next level: Medium")
    expect(offer).to_have_count(int(room["result"]["places"] == [1, 2]))

    page.get_by_role("link", name="Replay").click()
    page.wait_for_selector("[data-state=loaded]")
    assert len(drawn(page)) == 19
    page.get_by_role("button", name="Next").click()
    at_rest(page, 1)
    page.locator("#moment").press("End")
    at_rest(page, room["seq"])
    assert drawn(page) == lying(room)
    assert_accessible(page)


def test_a_board_against_a_bot_is_finished_by_keyboard(service, open_page):
    page = open_page("laptop", viewport={"width": 740, "height": 360})
    room_id = start_game(page, service, rules="freestyle")
    angle, power = 90, 0.6

    while at_rest(page) == "aiming":
        shot = good_shot(service, room_id)
        press(page, "ArrowLeft", "ArrowRight", (shot["place"] * 100 - float(page.input_value("#place"))) / 2)
        press(page, "ArrowDown", "ArrowUp", shot["angle"] - angle)
        press(page, "s", "w", (shot["power"] - power) / 0.05)
        page.keyboard.press("Shift+w")
        angle, percent = map(float, re.findall(r"[\d.]+", page.inner_text("#hint")))
        power = percent / 100
        page.keyboard.press("Space")

    assert stored(service, room_id)["status"] == "finished"
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: room_id not in url)
    assert at_rest(page) == "aiming"


def test_every_way_of_aiming_works_on_a_board_passed_round_and_nothing_mirrors(service, open_page):
    page = open_page("phone", locale="ar")
    page.goto(plain_http(service.url) + "/play")
    page.check("[name=against][value=device]")
    page.locator(".start button").click()
    at_rest(page)
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    room_id, thumb = page.url.rpartition("/")[2], Thumb(page)
    x, y = thumb.at(0, 0)

    def shot_number(seq):
        at_rest(page, seq)
        at_rest(page)
        room = stored(service, room_id, after=seq - 1)
        assert page.get_attribute("#board", "data-facing") == str(room["turn"])
        return room["moves"][0]["shot"]

    thumb.drag((x, y), (x, y + 80), (x + 3, y + 3))  # Back to where it began.
    thumb.drag((x, y), (x, y - 80))  # It would go backwards.
    thumb.drag((x, y), (x, y + 80), lift=False)
    thumb.touch("touchStart", (x, y + 80), (x + 60, y))  # A second finger.
    thumb.touch("touchEnd")
    assert (at_rest(page), stored(service, room_id)["seq"]) == ("aiming", 0)

    page.click("#long-aim")
    thumb.drag(thumb.on_line(0.1))
    left, below = thumb.on_line(0.1)
    with page.expect_response("**/guides", timeout=PATIENCE) as guide:
        thumb.drag((left, below), (left - 20, below + 20), lift=False)
    assert guide.value.ok
    thumb.touch("touchEnd")
    pulled = shot_number(1)
    assert (pulled["place"], pulled["angle"]) == pytest.approx((0.1, 45), abs=0.01)

    track = page.locator("#place").bounding_box()
    page.touchscreen.tap(track["x"] + track["width"] - 5, track["y"] + track["height"] / 2)
    thumb.drag((x, y), (x, y - 40), seconds=0.1)
    assert shot_number(2) == pytest.approx({"place": 1, "angle": 90, "power": 0.4 / 2.4}, abs=0.01)

    def aim_by(way):
        page.click("[data-open='#menu']")
        page.check(f"[name=aiming][value={way}]")
        page.keyboard.press("Escape")

    aim_by("push")
    thumb.drag((x, y), (x - 20, y - 20))
    assert shot_number(3)["angle"] == pytest.approx(135, abs=0.01)

    aim_by("sliders")
    page.fill("#angle", "30")
    page.click("#shoot")
    assert shot_number(4)["angle"] == 60
    assert_fits(page)
    assert not re.search("[A-Za-z]{3}", page.inner_text("#prompt") + page.inner_text("#hint"))


def test_two_browsers_play_a_rated_match_and_show_the_same_positions_after_every_shot(service, open_page):
    host, guest = open_page("phone"), open_page("phone", viewport={"width": 740, "height": 360})
    for page, name in [(host, "Asha"), (guest, "Ravi")]:
        page.goto(plain_http(service.url) + "/me")
        page.fill("[name=name]", name)
        page.check("[type=checkbox][name=public]")
        with page.expect_navigation():
            page.get_by_role("button", name="Make my profile").click()
    room_id = start_game(host, service, against="link")
    assert_accessible(host)
    guest.goto(
        plain_http(service.url) + re.search("/play/.*", host.get_by_label("Invitation").input_value())[0]
    )
    guest.get_by_role("button", name="Sit here").click()
    spectator = open_page("phone", reduced_motion="no-preference")
    spectator.goto(guest.url)
    pages, thumbs = [host, guest], [Thumb(host), Thumb(guest)]

    while True:
        room = stored(service, room_id)
        for page in pages:
            at_rest(page, room["seq"])
            assert drawn(page) == lying(room)
        if room["seq"] == 1:
            at_rest(spectator, 1)  # Here the discs travelled.
            assert drawn(spectator) == lying(room)
            spectator.close()
        if room["status"] == "finished":
            break
        shooter, other = pages[room["turn"]], pages[1 - room["turn"]]
        at_rest(shooter)
        assert other.get_attribute("#table", "data-state") == "watching"
        shooter.context.set_offline(room["seq"] == 2)
        thumbs[room["turn"]].shoot(**good_shot(service, room_id))
        if room["seq"] == 2:
            expect(shooter.locator("#lost")).to_be_visible()
            shooter.context.set_offline(False)
        at_rest(shooter, room["seq"] + 1)

    ladder = {one["name"]: one for one in service.api().get("/ladders/online")["items"]}
    winner, loser = (ladder[room["seats"][room["result"]["places"].index(place)]["name"]] for place in (1, 2))
    assert (winner["points"], loser["points"]) == (22, 3)
    assert winner["rating"] > 1500 > loser["rating"]
    assert [page.get_attribute("#board", "data-facing") for page in pages] == ["0", "1"]
    host.get_by_role("button", name="Rematch").click()
    guest.get_by_role("button", name="Accept the rematch").click()
    for page in pages:
        at_rest(page, 0)
    assert host.url == guest.url != plain_http(f"{service.url}/play/{room_id}")


def test_the_lobby_and_the_help_fit_a_phone(service, open_page):
    page = open_page("phone")
    for path in ("/play", "/play/help"):
        page.goto(plain_http(service.url) + path)
        assert_fits(page)
        assert_accessible(page)
