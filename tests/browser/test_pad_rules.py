"""A pad that has the rules gives the server's rulings with no server."""

import contextlib
import re

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import ARGUMENTS, SIZES, assert_accessible, find_chromium, kill, plain_http
from tests.rigs.pad import Pad, call_to_table, cut_off, reconnect, slip_url, types
from tests.rigs.people import sign_browser_in
from tests.rigs.process import ROOT
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition, new_event
from tourney.pad import runtime

pytestmark = [sqlite_only, pytest.mark.slow]


def seated(service, api, entries=8, tables=2, **details):
    event = new_event(api, tables=tables)
    competition = new_competition(api, event, entries=entries, **details)
    match = draw(api, competition)[0]
    call_to_table(service, event, match)
    return match | {"slip": slip_url(service, event), "event": event, "drawn": competition}


@pytest.fixture
def heat(service, api):
    return seated(service, api)


@pytest.mark.parametrize("rules", ["octa", "icf", "classic", "freestyle", "online"])
def test_with_the_server_stopped_every_screen_is_the_one_that_the_server_gives(
    service, api, open_page, rules
):
    stages = [{"format": "heats" if rules == "octa" else "knockout"}]
    page = open_page("tablet")
    page.add_init_script(path=ROOT / "tests/rigs/umpire.js")
    for seed, most in ((11, 90), (12, 12)):
        match = seated(service, api, rules=rules, stages=stages)
        pad = Pad(page, match["slip"], rules=True)
        service.stop()
        played = page.evaluate("(how) => playAtRandom(how)", {"seed": seed, "most": most})
        assert pad.root.get_attribute("data-phase") == "finished"

        page.route("**/api/**", lambda route: route.abort())
        service.start()
        slip = service.api(match["slip"].rpartition("/")[2])
        for seq, (record, seen) in enumerate(zip(played["records"], played["seen"], strict=True)):
            slip.post(f"/matches/{match['id']}/log", record["entry"] | {"id": record["id"], "after": seq})
            served = slip.http.get(f"{service.url}/api/pad/matches/{match['id']}").json()["match"]
            assert seen["view"] == served, record["entry"]
        page.unroute("**/api/**")

        pad.expect_saved()
        logged = [row["entry"]["id"] for row in service.owner().get(f"/matches/{match['id']}/log")["items"]]
        assert logged == [record["id"] for record in played["records"]]
        after, before = page.evaluate("readScreen()"), played["seen"][-1]["screen"]
        del after[4], before[4]  # The panel offers the table's next match only while there is no network.
        assert after == before
        assert len(logged) > 10


def test_it_rules_in_the_readers_language_and_the_control_room_knows(service, api, heat, open_page):
    control_room = sign_browser_in(open_page(), service)
    control_room.goto(plain_http(f"{service.url}/manage/events/{heat['event']['id']}"))
    Pad(open_page("phone"), heat["slip"])
    expect(control_room.locator("#table-1")).to_contain_text("Pad needs the network")
    pad = Pad(open_page("phone", locale="hi"), heat["slip"], rules=True)
    expect(control_room.locator("#table-1")).not_to_contain_text("Pad needs the network")
    slips = api.get(f"/events/{heat['event']['id']}/slips")["items"]
    assert [slip["pad_is_ready"] for slip in slips] == [True, None]
    cut_off(pad)

    pad.panel.locator(".tall button").first.click()
    expect(pad.told).to_contain_text(re.compile("[\u0900-\u097f]"))
    pad.assert_one_screen()
    offline = pad.told.text_content()
    reconnect(pad)

    expect(pad.root).to_have_attribute("data-state", "fresh")
    assert pad.told.text_content() == offline


def test_with_the_browser_killed_and_the_server_gone_the_slip_opens_the_match_and_rules(
    service, heat, browser_driver, tmp_path
):
    def launch():
        return browser_driver.chromium.launch_persistent_context(
            tmp_path / "tablet", executable_path=find_chromium(), args=ARGUMENTS, **SIZES["tablet"]
        )

    tablet = launch()
    pad = Pad(tablet.new_page(), heat["slip"], rules=True)
    pad.start()
    pad.pot()
    service.stop()
    pad.pot()
    pad.wait_for_the_disk()
    kill(tablet)

    with contextlib.closing(launch()) as tablet:
        pad = Pad(tablet.new_page(), heat["slip"], rules=True)
        expect(pad.page.locator("#sides .figure").first).to_have_text("4")
        pad.tap("Undo", "Undo")
        pad.stroke("Striker")
        expect(pad.told).to_contain_text("pocketed the striker")
        service.start()
        pad.expect_saved()
    assert types(service, heat) == ["toss", "start", "stroke", "stroke", "undo", "undo", "stroke"]


def test_what_the_rules_refuse_comes_straight_back_with_no_network(service, api, open_page):
    heat = seated(service, api, rules="icf", stages=[{"format": "knockout"}])
    pad = Pad(open_page("tablet"), heat["slip"], rules=True)
    cut_off(pad)
    pad.start()

    pad.type_result(25, 25, 25, 1)

    expect(pad.sheet.get_by_role("alert")).not_to_be_empty()
    pad.answer(numbers=[25, 2, 25, 1])
    pad.expect_phase("finished")
    reconnect(pad)
    pad.expect_saved()
    assert types(service, heat) == ["toss", "start", "result"]


def test_after_the_organizer_has_acted_the_pad_says_what_to_do_with_the_pieces(service, api, heat, open_page):
    pad = Pad(open_page("tablet"), heat["slip"], rules=True)
    pad.start()
    cut_off(pad)
    pad.pot()
    log(api, api.get(f"/matches/{heat['id']}"), "set_position", position={"left": [6, 4, 6, 6]})
    reconnect(pad)
    expect(pad.saved).to_have_text("1 refused")

    pad.saved.click()
    pad.page.get_by_role("button", name="Send again").click()

    expect(pad.told).to_contain_text("The record has changed. Green: take 2 off, so that the board has 4.")
    expect(pad.told).to_contain_text("Entered meanwhile:")
    pad.expect_saved()
    assert api.get(f"/matches/{heat['id']}")["position"]["left"] == [5, 4, 6, 6]


def test_a_match_played_out_behind_a_typed_result_goes_whole_to_the_organizer(service, api, heat, open_page):
    pad = Pad(open_page("phone"), heat["slip"], rules=True)
    cut_off(pad)
    pad.start()
    pad.match_the_board(6, 2, 5, 4)
    pad.call_time()
    pad.confirm()
    log(api, heat, "result", left=[6, 2, 4, 5])

    reconnect(pad)

    expect(pad.saved).to_have_text("Gone to the organizer")
    expect(pad.told).to_contain_text("the organizer decides")
    pad.assert_one_screen()
    assert len(api.get(f"/matches/{heat['id']}/late-log-entries")["items"]) == 5
    call_to_table(service, heat["event"], matches(api, heat["drawn"])[1])
    expect(pad.told).to_contain_text("Heat 1 · Gone to the organizer")
    pad.start()
    expect(pad.told).not_to_contain_text("organizer")


def test_after_an_upgrade_the_servers_ruling_stands_and_the_pad_takes_the_new_rules(
    service, heat, open_page, monkeypatch
):
    read_bytes = runtime.Path.read_bytes
    older = (b"read_entry(tap.entry)", b"read_entry({k: v for k, v in tap.entry.items() if k != 'pocketed'})")
    with monkeypatch.context() as patch:
        patch.setattr(runtime.Path, "read_bytes", lambda path: read_bytes(path).replace(*older))
        runtime._bundle.cache_clear()
        pad = Pad(open_page("tablet"), heat["slip"], rules=True)
        pad.start()
        cut_off(pad)
    runtime._bundle.cache_clear()
    pad.pot()
    expect(pad.page.locator("#sides .figure").first).to_have_text("6")

    reconnect(pad)

    expect(pad.told).to_contain_text("Blue: take 1 off, so that the board has 5.", timeout=30_000)
    pad.pot()
    expect(pad.page.locator("#sides .figure").first).to_have_text("4")


@pytest.mark.parametrize("meanwhile", ["nothing", "another is called", "a swap"])
def test_the_next_match_is_started_with_no_network(service, api, open_page, meanwhile):
    heat = seated(service, api, entries=12, tables=1)
    _first, second, third, _final = matches(api, heat["drawn"])
    page = open_page("phone")
    with page.expect_response("**/next", timeout=30_000):
        pad = Pad(page, heat["slip"], rules=True)
    cut_off(pad)
    pad.type_result(1, 2, 3, 4)
    expect(pad.prompt).to_have_text("Expected next at this table: Heat 2")
    pad.assert_one_screen()
    pad.tap("Start that match")
    pad.start()
    pad.pot()
    if meanwhile == "another is called":
        call_to_table(service, heat["event"], third)
    if meanwhile == "a swap":
        swap = {"swap": [second["entries"][0], third["entries"][0]]}
        api.post(f"/competitions/{heat['competition']}/draw/changes", swap)

    reconnect(pad)

    if meanwhile == "a swap":
        expect(pad.saved).to_have_text("3 refused")
        assert types(service, second) == []
    else:
        pad.expect_saved()
        pad.pot()
        assert types(service, second) == ["toss", "start", "stroke", "stroke"]
        assert [one["table"] for one in matches(api, heat["drawn"])[1:3]] == [1, None]
    assert types(service, heat) == ["result"]


@pytest.mark.parametrize("rules", [False, True])
def test_a_stroke_undone_in_one_tab_is_not_sent_by_another(service, heat, open_page, rules):
    first = Pad(open_page("tablet"), heat["slip"], rules=rules)
    first.start()
    service.stop()
    first.pot()
    first.wait_for_the_disk()
    second = Pad(first.page.context.new_page(), heat["slip"], rules=rules)
    second.tap("Undo")
    second.wait_for_the_disk()

    service.start()

    first.expect_saved()
    second.expect_saved()
    assert service.owner().get(f"/matches/{heat['id']}")["position"]["left"] == [6, 6, 6, 6]


def test_a_double_tap_answers_one_question(service, api, open_page):
    match = seated(service, api, rules="icf", stages=[{"format": "knockout"}])
    pad = Pad(open_page("tablet"), match["slip"])
    pad.start("Each board")

    pad.page.locator("[data-key=answer-0]").dblclick(delay=30)

    expect(pad.prompt).to_have_text(re.compile("The loser's"))


def test_the_end_of_time_fills_the_screen_until_it_is_answered(service, heat, open_page):
    page = open_page("phone")
    page.clock.install()
    pad = Pad(page, heat["slip"])
    pad.start()
    cut_off(pad)

    page.clock.fast_forward("15:01")

    alert = page.get_by_role("alertdialog", name="Time is up")
    expect(alert).to_be_visible()
    page.clock.fast_forward("01:00")
    assert alert.bounding_box() == {"x": 0, "y": 0, **SIZES["phone"]["viewport"]}
    assert_accessible(page)
    alert.get_by_role("button", name="Back to the pad").click()
    pad.pot()
    expect(alert).to_be_hidden()


def test_entries_are_stored_after_the_browser_has_closed_its_database(service, heat, open_page):
    page = open_page("tablet")
    page.add_init_script(
        """const begin = IDBDatabase.prototype.transaction;
        IDBDatabase.prototype.transaction = function (...parts) {
          return begin.apply((window.used = this), parts);
        };"""
    )
    pad = Pad(page, heat["slip"])
    pad.start()
    service.stop()
    page.evaluate("used.close()")

    pad.pot()
    pad.wait_for_the_disk()

    expect(Pad(page, heat["slip"]).saved).to_have_text("1 unsent")
