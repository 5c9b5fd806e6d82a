import re

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import assert_accessible, plain_http
from tests.rigs.pad import Pad, call_to_table, slip_url
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, new_competition, new_event

pytestmark = sqlite_only
SCREENS = [(360, 640), (640, 360), (768, 1024), (1024, 600)]


def on_table(service, api, entries=4, **competition):
    event = new_event(api)
    match = draw(api, new_competition(api, event, entries=entries, **competition))[0]
    call_to_table(service, event, match)
    return event, f"/matches/{match['id']}"


def knockout(rules, team_size=1, options=None, **match):
    stage = {"format": "knockout", "match": match, "options": options or {}}
    return {"entries": 2, "rules": rules, "team_size": team_size, "stages": [stage]}


def assert_fits_every_screen(pad):
    for width, height in SCREENS:
        pad.page.set_viewport_size({"width": width, "height": height})
        pad.assert_one_screen()


def test_an_octa_heat_is_ruled_on_stroke_by_stroke_and_ends_in_sudden_death(service, api, open_page):
    event, match = on_table(service, api)
    pad = Pad(open_page("phone"), slip_url(service, event))
    pad.start()

    pad.pot()
    pad.stroke("Queen")
    expect(pad.told).to_contain_text("pocketed the queen and shoots again")
    expect(pad.told).to_contain_text("Rule 8")
    pad.tap("Undo")
    pad.pot()
    pad.pot(seat=1)
    assert api.get(match)["position"]["left"] == [4, 5, 6, 6]
    assert_fits_every_screen(pad)

    pad.call_time()
    pad.tap("Missed", "Pocketed")
    pad.confirm()

    pad.expect_phase("finished")
    assert api.get(match)["result"]["ending"] == "sudden_death"


@pytest.mark.slow
def test_nothing_final_happens_without_a_confirmation(service, api, open_page):
    event, match = on_table(service, api)
    pad = Pad(open_page("tablet"), slip_url(service, event))
    expect(pad.panel).to_contain_text("Time left to reach the table")
    assert_accessible(pad.page)
    pad.tap("Mark absent")
    pad.answer(3)
    pad.start()
    pad.match_the_board(2, 3, 5, 6)
    pad.more("Foul between strokes or out of turn")
    assert_accessible(pad.page)
    pad.answer(2)
    assert_accessible(pad.page)
    assert_fits_every_screen(pad)

    pad.clock.click()
    pad.more("Call time")
    pad.page.keyboard.press("Escape")
    assert api.get(match)["status"] == "playing"
    pad.call_time()
    pad.tap("Confirm the result")
    pad.page.keyboard.press("Escape")
    assert api.get(match)["status"] == "over"

    pad.tap("Undo")
    pad.expect_phase("play")
    pad.call_time()
    pad.confirm()
    assert api.get(match)["result"]["places"] == [1, 2, 3, 4]


@pytest.mark.slow
def test_the_clock_survives_a_restart_and_the_bell_allows_one_more_stroke(service, api, open_page):
    event, match = on_table(service, api)
    page = open_page("tablet")
    page.clock.install()
    page.add_init_script(
        "const start = OscillatorNode.prototype.start;"
        "OscillatorNode.prototype.start = function (at) { document.title = 'rang'; start.call(this, at); };"
    )
    pad = Pad(page, slip_url(service, event))
    pad.start()
    pad.tap("Pause")
    service.stop()
    service.clock.advance(minutes=30)
    service.start()
    pad.page.reload()
    expect(pad.clock).to_have_text(re.compile("1[2-5]:"))
    pad.expect_saved()
    pad.tap("Resume")

    expect(page.locator("#warning")).not_to_contain_text("turn the bell on")
    service.clock.advance(minutes=15)
    page.clock.fast_forward("15:00")
    expect(pad.prompt).to_contain_text("Enter the stroke in progress")
    expect(pad.page).to_have_title("rang")
    page.get_by_role("button", name="Back to the pad").click()
    pad.pot(seat=0)
    pad.expect_saved()

    expect(pad.panel.get_by_role("button")).to_have_text(["Call time"])
    assert service.owner().get(match)["position"]["left"] == [5, 6, 6, 6]


@pytest.mark.slow
def test_staff_run_only_the_clock_and_type_the_counts(service, api, open_page):
    _event, match = on_table(service, api)
    page = sign_browser_in(open_page("laptop"), service)
    pad = Pad(page, plain_http(f"{service.url}/manage{match}/pad"))
    pad.start(depth="Clock only")
    pad.call_time()

    pad.tap("Type the result")
    pad.answer(numbers=[4, 1, 3, 2])

    pad.expect_phase("finished")
    assert api.get(match)["result"]["places"] == [4, 1, 3, 2]


@pytest.mark.slow
def test_best_of_three_icf_doubles_is_umpired_at_all_three_depths(service, api, open_page):
    event, match = on_table(service, api, **knockout("icf", 2, {"stroke_seconds": 15}))
    pad = Pad(open_page("tablet"), slip_url(service, event))
    pad.start()
    assert_fits_every_screen(pad)

    pad.stroke("No contact")
    pad.stroke("White", "White", "Striker")
    expect(pad.told).to_contain_text("Law")
    pad.match_the_board(8, 1)
    pad.stroke("Black", "Striker")
    pad.more("Claim extra points")
    pad.answer("1")
    assert api.get(match)["games"] == [[0, 12]]

    pad.more("Each board")
    assert_fits_every_screen(pad)
    pad.board(1, 9)
    pad.board(1, 4)
    expect(pad.told).to_contain_text("Change sides")
    pad.more("Record a protest")
    pad.answer(0)
    pad.more("Enter the ruling on the protest")
    pad.answer("Rejected")

    pad.tap("Final score", "Type this game's score")
    pad.answer(numbers=[99, 3])
    expect(pad.sheet.get_by_role("alert")).to_contain_text("99–3 is not possible")
    pad.answer(numbers=[25, 3])
    pad.tap("Type the result")
    pad.answer(numbers=[0, 25, 25, 3, 31, 12])

    pad.expect_saved()
    assert api.get(match)["games"] == [[0, 25], [25, 3], [25, 12]]


@pytest.mark.slow
def test_freestyle_has_a_plain_pot_for_each_colour(service, api, open_page):
    event, match = on_table(service, api, **knockout("freestyle"))
    pad = Pad(open_page("phone"), slip_url(service, event))
    pad.start()

    pad.tap("One white", "One black")

    expect(pad.page.locator("video.awake")).to_have_js_property("paused", False)
    expect(pad.page.locator("#sides .figure")).to_have_text(["30", "0"])
    assert api.get(match)["position"]["taken"] == [[1, 1], [0, 0]]
    assert_fits_every_screen(pad)


@pytest.mark.slow
def test_players_score_a_timed_game_board_by_board_and_the_opponent_confirms(service, api, open_page):
    event, match = on_table(service, api, **knockout("icf", games=1))
    api.patch(f"/events/{event['id']}/floor", {"players_score": True, "round_minutes": 40})
    api.post(f"/events/{event['id']}/round-clock", {"action": "start"})
    mine, theirs = open_page("phone"), open_page("phone")
    for phone, entry in zip((mine, theirs), api.get(match)["entries"], strict=True):
        phone.goto(plain_http(api.get(f"/entries/{entry}")["link"] + "/score"))
    mine.get_by_role("link", name="Score board by board").click()
    pad = Pad(mine)
    pad.start()
    pad.board(0, 5)
    expect(pad.clock).to_have_text(re.compile("^3"))
    assert_fits_every_screen(pad)

    pad.more("Call time")
    pad.answer("Yes")
    pad.board(1, 2)
    expect(pad.prompt).to_have_text("Waiting for an opponent to confirm")
    theirs.get_by_role("button", name="Confirm this result").click()
    theirs.locator("#confirm").get_by_role("button", name="Yes, go ahead").click()

    pad.expect_phase("finished")
    assert api.get(match)["games"] == [[5, 2]]
