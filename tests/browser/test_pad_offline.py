"""The tablet loses nothing, whatever happens to the network, the browser or its clock."""

import contextlib
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import ARGUMENTS, HOST, SIZES, find_chromium, kill
from tests.rigs.pad import Pad, call_to_table, cut_off, logged, reconnect, slip_url, types
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, matches, new_competition, new_event
from tourney.access.links import renew_links
from tourney.competition.matches.tables import Match
from tourney.pad import runtime

pytestmark = [sqlite_only, pytest.mark.slow]
LOG = "**/log"


@pytest.fixture
def heat(service, api):
    event = new_event(api)
    match = draw(api, new_competition(api, event, entries=8))[0]
    call_to_table(service, event, match)
    return match | {"slip": slip_url(service, event), "event": event}


def test_a_whole_match_made_offline_lands_once_in_order_at_the_right_times(service, heat, open_page):
    page = open_page("phone")
    page.clock.install(time=datetime(2019, 3, 3, tzinfo=UTC))
    pad = Pad(page, heat["slip"])
    began = service.clock()
    cut_off(pad)

    pad.start()
    pad.pot(seat=0)
    pad.miss(seat=1)
    pad.tap("Undo")
    page.clock.fast_forward("10:00")
    expect(pad.clock).to_have_text(re.compile("0[1-5]:"))
    pad.pot(seat=2)
    pad.pot(seat=2)
    pad.call_time()
    pad.tap("Type the result")
    pad.answer(numbers=[5, 6, 4, 6])
    pad.saved.click()
    expect(page.locator("#unsent-list li")).to_have_count(7)
    page.keyboard.press("Escape")
    service.clock.advance(minutes=70)
    reconnect(pad)

    pad.expect_saved()
    entries = logged(service, heat)
    assert types(service, heat) == ["toss", "start", "stroke", "stroke", "stroke", "time_up", "result"]
    minutes = [(datetime.fromisoformat(entry["at"]) - began) / timedelta(minutes=1) for entry in entries[1:]]
    assert minutes == pytest.approx([0, 0, 10, 10, 10, 10], abs=4)
    assert service.owner().get(f"/matches/{heat['id']}")["warnings"] == []


def test_dropped_delayed_and_repeated_requests_give_each_entry_once(service, heat, open_page):
    pad = Pad(open_page("tablet"), heat["slip"])
    pad.start()
    slip, delayed = service.api(heat["slip"].rpartition("/")[2]), []

    def deliver(request):
        headers = {"x-device": request.headers["x-device"]}
        assert slip.http.post(
            f"/matches/{heat['id']}/log", json=request.post_data_json, headers=headers
        ).is_success

    def lose_the_reply(route):
        deliver(route.request)
        route.abort()

    pad.page.route(LOG, lose_the_reply)
    pad.pot()
    expect(pad.saved).to_have_text("1 unsent")
    assert types(service, heat).count("stroke") == 1
    pad.page.unroute(LOG)
    pad.expect_saved()

    pad.page.route(LOG, lambda route: (delayed.append(route.request), route.abort()))
    pad.pot()
    pad.miss(seat=0)
    pad.page.unroute(LOG)
    pad.expect_saved()
    for request in delayed * 2:
        deliver(request)

    assert delayed
    assert [entry.get("pocketed", [0])[0] for entry in logged(service, heat)[2:]] == [1, 1, 0]


def test_entries_survive_the_browser_being_killed(service, heat, browser_driver, tmp_path):
    def launch():
        return browser_driver.chromium.launch_persistent_context(
            tmp_path / "tablet", executable_path=find_chromium(), args=ARGUMENTS, **SIZES["tablet"]
        )

    tablet = launch()
    pad = Pad(tablet.new_page(), heat["slip"])
    pad.start()
    service.stop()
    pad.pot(seat=0)
    pad.pot(seat=1)
    expect(pad.saved).to_have_text("2 unsent")
    pad.wait_for_the_disk()
    kill(tablet)
    service.start()

    with contextlib.closing(launch()) as tablet:
        Pad(tablet.new_page(), heat["slip"]).expect_saved()

    assert service.owner().get(f"/matches/{heat['id']}")["position"]["left"] == [5, 5, 6, 6]


def test_a_refused_entry_is_kept_and_does_not_block_the_result(service, heat, open_page):
    pad = Pad(open_page("tablet"), heat["slip"])
    pad.start()
    pad.match_the_board(2, 6, 6, 6)
    cut_off(pad)
    pad.miss(seat=1)
    pad.seat(0)
    pad.stroke("Blue", "Blue", "Blue")
    pad.type_result(1, 4, 5, 6)
    reconnect(pad)

    pad.expect_phase("finished")
    pad.page.reload()
    expect(pad.saved).to_have_text("1 refused")
    pad.saved.click()
    expect(pad.page.locator("#unsent-list")).to_contain_text("More blue cookies were pocketed than the 2")
    pad.page.get_by_role("button", name="Discard").click()
    pad.page.locator("#confirm").get_by_role("button", name="Yes, go ahead").click()

    pad.expect_saved()
    assert types(service, heat) == ["toss", "start", "set_position", "stroke", "result"]


def test_a_revoked_slip_keeps_its_entries_for_the_new_one(service, heat, open_page):
    pad = Pad(open_page("tablet"), heat["slip"])
    pad.start()
    with service.db.writing() as tx:
        renew_links(tx, [tx.find(Match, heat["id"]).table])
    pad.pot(seat=1)
    expect(pad.told).to_contain_text("may have been revoked")

    Pad(pad.page, slip_url(service, heat["event"])).expect_saved()

    assert types(service, heat) == ["toss", "start", "stroke"]


def test_after_an_upgrade_a_pad_reloads_itself_once_no_stroke_is_being_entered(
    service, heat, open_page, monkeypatch, request
):
    pad = Pad(open_page("tablet"), heat["slip"])
    pad.start()
    pad.seat(1)
    request.addfinalizer(runtime.pad_version.cache_clear)
    monkeypatch.setattr(runtime, "edition", lambda: "upgraded")
    runtime.pad_version.cache_clear()
    pad.page.wait_for_timeout(4000)
    assert "upgraded" not in pad.root.get_attribute("data-setup")

    pad.miss()

    expect(pad.root).to_have_attribute("data-setup", re.compile("upgraded"))
    assert types(service, heat) == ["toss", "start", "stroke"]
    service.stop()
    pad.page.goto("about:blank")
    assert "upgraded" in Pad(pad.page, heat["slip"]).root.get_attribute("data-setup")


def test_a_spare_takes_over_and_the_old_pads_entries_go_to_the_organizer(service, api, heat, open_page):
    old = Pad(open_page("tablet"), heat["slip"])
    old.start()
    cut_off(old)
    old.pot(seat=0)

    spare = Pad(open_page("phone"), heat["slip"])
    expect(spare.prompt).to_have_text("Another device is scoring this match.")
    spare.tap("Take over")
    spare.page.locator("#confirm").get_by_role("button", name="Yes, go ahead").click()
    spare.pot(seat=1)
    reconnect(old)

    expect(old.told).to_contain_text("gone to the organizer")
    expect(old.prompt).to_have_text("Another device is scoring this match.")
    assert api.get(f"/matches/{heat['id']}")["position"]["left"] == [6, 5, 6, 6]
    assert len(api.get(f"/matches/{heat['id']}/late-log-entries")["items"]) == 1


def test_the_pad_reopens_without_a_server_and_carries_its_entries_to_a_new_address(service, heat, open_page):
    pad = Pad(open_page("tablet"), heat["slip"])
    pad.start()
    service.stop()
    pad.pot(seat=0)
    pad.wait_for_the_disk()
    pad.page.goto("about:blank")
    pad = Pad(pad.page, heat["slip"])
    expect(pad.clock).to_have_text(re.compile("1[0-4]:"))
    pad.pot(seat=3)
    service.port = 0
    service.start()

    pad.saved.click()
    pad.page.get_by_text("Has the server's address changed?").click()
    pad.page.get_by_label("The new address").fill(f"hall.{HOST}:{service.port}")
    pad.page.get_by_role("button", name="Carry the entries over").click()
    pad.page.wait_for_url(re.compile("hall"))
    pad.page.locator("#confirm").get_by_role("button", name="Yes, go ahead").click()

    pad.expect_saved()
    pad.miss()
    assert types(service, heat) == ["toss", "start", "stroke", "stroke", "stroke"]


@pytest.mark.parametrize("scans_the_new_slip", [False, True])
def test_unsent_entries_follow_their_match_to_another_table(service, heat, open_page, scans_the_new_slip):
    page = open_page("tablet")
    pad = Pad(page, heat["slip"])
    page.route(LOG, lambda route: route.abort())
    pad.start()
    pad.pot(seat=0)
    pad.wait_for_the_disk()
    call_to_table(service, heat["event"], heat, table=2)

    if scans_the_new_slip:
        page.goto(slip_url(service, heat["event"], 2))
        expect(pad.saved).to_contain_text("3")
    page.unroute(LOG)

    pad.expect_saved()
    assert types(service, heat) == ["toss", "start", "stroke"]


def test_what_was_tapped_for_other_sides_is_held_on_the_pad(service, api, heat, open_page):
    pad = Pad(open_page("tablet"), heat["slip"])
    cut_off(pad)
    pad.start()
    other = next(one for one in matches(api, {"id": heat["competition"]}, "ready") if one["id"] != heat["id"])
    api.post(
        f"/competitions/{heat['competition']}/draw/changes",
        {"swap": [heat["entries"][0], other["entries"][0]]},
    )

    reconnect(pad)

    expect(pad.saved).to_have_text("2 refused")
    pad.saved.click()
    pad.page.get_by_role("button", name="Discard all").click()
    pad.page.locator("#confirm").get_by_role("button", name="Yes, go ahead").click()
    pad.expect_saved()
    assert types(service, heat) == []
