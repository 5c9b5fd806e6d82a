import re

import pytest
from playwright.sync_api import expect

from tests.floor.halls import at, calls, finish, knockout, singles_and_doubles
from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, matches, new_competition, new_event

pytestmark = [sqlite_only, pytest.mark.slow]
COUNT_NOTES = """
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  document.documentElement.dataset.pitches += ` ${this.frequency.value} `;
  start.call(this, at);
};
"""


def test_two_competitions_with_shared_players_run_on_three_tables(service, api, open_page):
    event, singles, doubles = singles_and_doubles(api, tables=3, count=8)
    people = {
        entry["id"]: [player["id"] for player in entry["players"]]
        for entry in singles["entries"] + doubles["entries"]
    }
    room, phone = sign_browser_in(open_page(), service), open_page("phone")
    room.goto(plain_http(f"{service.url}/manage{at(event)}"))
    phone.goto(plain_http(f"{service.url}/e/{event['id']}/tables"))
    phone.get_by_role("searchbox").fill("zoe")
    phone.get_by_role("button", name="Find").click()
    expect(phone.locator("#found")).to_contain_text("Probably table")

    room.get_by_role("button", name="Call the next match here").first.click()
    room.locator("#table-1 summary", has_text="Move").click()
    room.get_by_role("button", name="To table 3").click()
    expect(room.locator("[data-toast]")).to_contain_text("is called to table 3")
    room.get_by_role("button", name="Call the next 2 matches").click()

    expect(room.get_by_role("heading", name="Control room")).to_be_visible()
    expect(room.locator("#queue")).to_contain_text("Waits for Asha")
    expect(phone.locator("#tables .badge")).to_have_text(["Called"] * 3)
    for page in (room, phone):
        assert_accessible(page)
        assert_fits(page)

    room.get_by_role("button", name="Call automatically").click()
    expect(room.get_by_role("button", name="Stop calling automatically")).to_be_visible()
    for _ in range(7 + 3):
        expect(room.locator(".at-table .badge").first).to_have_text("Called")
        while not (called := calls(api, event)):
            room.wait_for_timeout(50)
        seated = [p for id in called for entry in api.get(f"/matches/{id}")["entries"] for p in people[entry]]
        assert len(seated) == len(set(seated))
        match = finish(api, next(iter(called)))
        expect(room.locator(f'.at-table a[href="/m/{match["id"]}"]')).to_have_count(0)

    expect(room.locator(".podium")).to_have_count(2)
    assert not matches(api, singles, "ready") + matches(api, doubles, "ready")


def test_the_hall_screen_cycles_by_itself_and_turns_to_a_new_call(service, api, open_page):
    event = new_event(api, tables=2)
    draw(api, new_competition(api, event, entries=13))
    draw(api, knockout(api, event, "Open", entries=4, stages=[{"format": "swiss"}]))
    api.post(f"{at(event)}/calls")
    screen = open_page()
    screen.clock.install()
    screen.goto(plain_http(f"{service.url}/e/{event['id']}/hall"))
    showing = screen.locator("[data-panel]:visible > h2")

    def watch_until(title):
        for _ in range(3):
            if showing.inner_text() != title:
                screen.clock.fast_forward(12_000)
        expect(showing).to_have_text(title)

    for title in ("Tables now", "Up next", "Octa Carrom", "Open"):
        watch_until(title)
        assert_fits(screen)
    assert_accessible(screen)
    assert screen.locator("[data-panel] > img").evaluate("picture => picture.naturalWidth") > 0

    finish(api, next(iter(calls(api, event))))
    api.post(f"{at(event)}/calls")
    expect(showing).to_have_text("Tables now")


def test_the_round_clock_warns_and_then_rings_in_the_control_room(service, api, open_page):
    event = new_event(api)
    draw(api, new_competition(api, event, entries=8))
    api.patch(f"{at(event)}/floor", {"round_minutes": 20})
    api.post(f"{at(event)}/calls")
    room = sign_browser_in(open_page("phone"), service)
    room.add_init_script(COUNT_NOTES)
    room.clock.install()
    room.route("**/health", lambda route: route.abort())  # Or the server would put the clock back.
    room.goto(plain_http(f"{service.url}/manage{at(event)}"))
    room.get_by_role("button", name="Start the round").click()
    expect(room.locator("[data-warns-at]")).to_be_visible()

    def pitches_after(minutes, shows):
        room.clock.fast_forward(minutes * 60_000)
        expect(room.locator("#round [data-clock]")).to_have_text(re.compile(shows))
        room.clock.run_for(500)
        return (room.locator("html").get_attribute("data-pitches") or "").split()

    expect(room.locator("[data-sound]")).to_be_hidden()
    assert pitches_after(10, r"^(0[6-9]|10):") == []
    assert "660" in (warned := pitches_after(6, r"^0[1-4]:")) and "880" not in warned
    assert "880" in pitches_after(5, r"^00:00")
    assert_fits(room)


def test_the_set_up_pages_work_on_a_phone(service, api, open_page):
    event = new_event(api)
    new_competition(api, event, entries=5)
    api.post(f"{at(event)}/umpires", {"name": "Venkatanarasimharajuvaripeta Subramaniam"})
    page = sign_browser_in(open_page("phone"), service)
    for path in ("", "/floor", "/forecast?done_by=16:00"):
        page.goto(plain_http(f"{service.url}/manage{at(event)}{path}"))
        assert_accessible(page)
        assert_fits(page)
