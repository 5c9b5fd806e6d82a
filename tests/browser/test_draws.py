import pytest
from playwright.sync_api import expect

from tests.competition.running import Running
from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only

pytestmark = [sqlite_only, pytest.mark.slow]

PATH_AND_SEAT = """() => {
  const path = document.querySelector(".connectors .marked");
  const end = path.getPointAtLength(path.getTotalLength()).matrixTransform(path.getScreenCTM());
  const seat = [...document.querySelectorAll(".bracket .marked")].at(-1).getBoundingClientRect();
  return [end.x - seat.left, end.y - (seat.top + seat.bottom) / 2];
}"""


def test_a_participant_follows_their_path_live_and_saves_a_picture(service, api, open_page):
    heats, page = Running(api, 13, {"format": "heats"}), open_page("phone")
    page.goto(plain_http(f"{service.url}/c/{heats.id}"))
    heats.draw()
    page.get_by_role("searchbox").fill("team 2")
    page.get_by_role("button", name="Find").click()
    expect(page.locator("[data-next]")).to_contain_text("Heat 3")

    heats.play_by_seed(round=1)
    expect(page.locator("[data-next]")).to_contain_text("Final")
    expect(page.locator(".connectors .marked")).to_have_count(1)
    assert page.evaluate(PATH_AND_SEAT) == pytest.approx([0, 0], abs=1.5)
    page.reload()
    page.locator("#at-final").evaluate("card => scrollBy(0, card.getBoundingClientRect().top)")
    expect(page.locator("#at-final")).to_be_in_viewport(ratio=0.99)
    assert_fits(page)
    assert_accessible(page)

    for name, card in (("Final", "#at-final"), ("Heats", "#at-heat-1-1")):
        page.get_by_role("navigation", name="Rounds").get_by_role("link", name=name).click()
        expect(page.locator(card)).to_be_in_viewport(ratio=0.99)
    heats.play_by_seed()
    expect(page.locator("#podium")).to_contain_text("Team 1")

    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a picture").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_teams_bracket_is_kept_current_by_everyones_even_when_the_team_is_moved(service, api, open_page):
    knockout, page = Running(api, 128, {"format": "knockout"}), open_page("phone")
    knockout.draw()
    first, second = knockout.ids[1], knockout.ids[2]
    page.goto(plain_http(f"{service.url}/c/{knockout.id}?team={second}"))
    part = page.get_by_role("navigation", name="Parts of the draw")

    with page.expect_request(f"**/c/{knockout.id}?part=2"):
        api.patch(f"/entries/{second}", {"name": "Rooks"})
    expect(page.locator("#draw li.marked")).to_contain_text("Rooks")
    expect(part.get_by_role("link", name="Part 1")).to_have_attribute("href", f"?part=1&team={second}")

    knockout.change(swap=[first, second])
    expect(part.locator("[aria-current]")).to_have_text("Part 1")
    expect(page.locator("#draw li.marked")).to_contain_text("Rooks")
    with page.expect_request(f"**/c/{knockout.id}"):
        api.patch(f"/entries/{second}", {"name": "Ravens"})
    expect(page.locator("#draw li.marked")).to_contain_text("Ravens")


def test_an_organizer_draws_swaps_and_corrects_on_a_phone(service, api, open_page):
    knockout, page = Running(api, 4, {"format": "knockout"}), sign_browser_in(open_page("phone"), service)

    def press(name):
        assert_fits(page)
        assert_accessible(page)
        page.get_by_role("button", name=name).click()

    def swap(one, other):
        page.get_by_text("Change the draw").click()
        page.get_by_label("Swap", exact=True).select_option(label=one)
        page.get_by_label("With").select_option(label=other)
        press("Preview the swap")

    page.goto(plain_http(f"{service.url}/manage{knockout.url}/draw"))
    swap("Team 2", "Team 3")
    expect(page.get_by_text("1 change by hand")).to_be_visible()
    press("Publish the draw")
    expect(page.get_by_text("The draw is published")).to_be_visible()
    assert knockout.round(1) == [[1, 4], [3, 2]]
    swap("Team 3", "Team 4")
    expect(page.get_by_text("2 matches change")).to_be_visible()
    press("Make this change")
    expect(page.get_by_text("The draw is changed")).to_be_visible()

    knockout.play_by_seed()
    page.goto(plain_http(f"{service.url}/manage/matches/{knockout['Semi-final 1']['id']}/correct"))
    page.get_by_label("Team 1, game 1").fill("12")
    page.get_by_label("Team 3, game 1").fill("25")
    press("See the effect")
    page.get_by_label("Void them").check()
    page.get_by_label("Reason").fill("The sides were mixed up")
    press("Correct the result")
    expect(page.get_by_text("The result is corrected")).to_be_visible()
    assert knockout.seeds("Final") == [3, 2]
