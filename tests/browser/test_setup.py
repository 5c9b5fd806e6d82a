"""Setting up, in a real browser."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.paper import scan
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_competition, new_event
from tourney.access.welcome import welcome

pytestmark = sqlite_only


def visible(page, label):
    return page.get_by_label(label, exact=True).filter(visible=True)


def test_two_screens_lead_from_the_first_link_to_an_octa_event(service, api, open_page):
    page = open_page(timezone_id="Asia/Colombo")
    page.goto(plain_http(re.search(r"http\S+/join/\S+", welcome(service.site))[0]))
    for label, typed in [("Your name", "Asha"), ("User name", "asha"), ("Password", "pocket the queen")]:
        page.get_by_label(label).fill(typed)
    page.get_by_role("button", name="Create the account").click()

    page.get_by_label("Name of the event").fill("Spring Fest")
    expect(page.get_by_label("Minutes in a match")).to_have_value("15")
    page.get_by_label("Who can win by finishing").select_option("own_team")
    page.get_by_text("Colours", exact=True).click()
    page.get_by_label("Colour of side 4").select_option("purple")
    page.get_by_role("button", name="Create the event").click()

    page.wait_for_url("**/manage/events/*")
    [event] = api.get("/events")["items"]
    [octa] = api.get(f"/events/{event['id']}/competitions")["items"]
    assert (event["timezone"], octa["team_size"], octa["fee"]) == ("Asia/Colombo", 2, 4000)
    assert octa["colours"] == ["blue", "green", "yellow", "purple"]
    assert octa["stages"][0]["options"] == {"minutes": 15, "queen_needed": "own_team"}


@pytest.mark.slow
def test_a_final_of_team_ties_is_chained_to_a_swiss_from_a_preset(service, api, open_page):
    competition = new_competition(api, rules="icf", team_size=4, stages=[{"format": "swiss"}])
    page = sign_browser_in(open_page("tablet"), service)
    page.goto(plain_http(f"{service.url}/manage/competitions/{competition['id']}/settings"))
    with page.expect_navigation():
        page.get_by_role("link", name="Add a stage").click()
    page.get_by_label("Entries that go on").fill("8")
    page.get_by_label("Fill in from a preset").select_option(label="Classic to 13")
    page.get_by_label("Squads meet in team ties").check()
    page.get_by_label("Rubbers: number 4").select_option("doubles")
    visible(page, "Games in a match").fill("2")
    with page.expect_navigation():
        page.get_by_role("button", name="Add the stage").click()

    expect(visible(page, "Games in a match")).to_be_focused()
    expect(visible(page, "Points to win a game")).to_have_value("13")
    visible(page, "Games in a match").fill("3")
    page.get_by_role("button", name="Add the stage").click()

    expect(page.get_by_text("The best 8 go on")).to_be_visible()
    final = api.get(f"/competitions/{competition['id']}")["stages"][1]
    assert (final["format"], final["rules"], final["match"]["target"]) == ("knockout", "classic", 13)
    assert final["tie"]["rubbers"] == ["singles", "singles", "doubles", "doubles"]


@pytest.mark.slow
def test_the_slip_on_screen_scans_and_is_revoked_only_after_asking(service, api, open_page):
    event = new_event(api)
    page = sign_browser_in(open_page(), service)
    page.goto(plain_http(f"{service.url}/manage/events/{event['id']}/connect"))
    slip = page.locator("details", has_text="Table 2")
    slip.locator("summary").click()
    [url] = scan(Image.open(io.BytesIO(slip.screenshot())))
    umpire = service.api(url.rpartition("/umpire/")[2])

    slip.get_by_role("button", name="Revoke").click()
    page.get_by_role("button", name="Cancel").click()
    umpire.get(f"/events/{event['id']}")

    slip.get_by_role("button", name="Revoke").click()
    slip.evaluate("details => details.remove()")  # As a live update might, while the question is open.
    page.get_by_role("button", name="Yes, go ahead").click()
    expect(page.get_by_text("no longer works")).to_be_visible()
    umpire.get(f"/events/{event['id']}", expect=401)


@pytest.mark.slow
def test_every_set_up_page_is_accessible_and_fits_a_phone(service, api, open_page):
    event = new_event(
        api, name="श्री छत्रपती शिवाजी महाविद्यालय Inter-Collegiate Carrom Festival", venue="قاعة النور"
    )
    competition = f"/manage/competitions/{new_competition(api, event)['id']}"
    new_competition(api, event, name="W" * 120)
    invitation = api.post(f"/events/{event['id']}/invitations", {"name": "கொற்றவை", "role": "desk"})
    sign_browser_in(open_page(), service, "desk", event)
    page = sign_browser_in(open_page("phone"), service)
    own = [f"/manage/events/{event['id']}/{name}" for name in ("settings", "connect", "staff", "history")]

    for path in [
        *("/", f"/e/{event['id']}", "/sign-in", invitation["url"].removeprefix(service.url)),
        *("/manage", "/manage/new-event", "/manage/account", "/manage/organization", *own),
        *(f"{competition}/settings", f"{competition}/new-stage"),
    ]:
        assert page.goto(plain_http(service.url + path)).ok, path
        assert_fits(page)
        assert_accessible(page)
