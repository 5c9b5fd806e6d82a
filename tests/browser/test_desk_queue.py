"""The desk in a hurry."""

import pytest
from playwright.sync_api import expect

from tests.entries.test_desk_day import TYPED, with_awkward_names
from tests.rigs.browser import plain_http
from tests.rigs.needs import need_pango
from tests.rigs.organizer import Organizer
from tests.rigs.paper import qr_codes
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import FIRST_NAMES, new_competition

pytestmark = [pytest.mark.slow, sqlite_only]


def test_two_screens_lead_from_a_pasted_list_to_all_the_paper(service, api, open_page):
    need_pango()
    page = sign_browser_in(open_page(), service)
    organizer = Organizer(page)
    page.goto(plain_http(f"{service.url}/manage"))
    pasted = "\n".join(f"{name}'s side: {name} Rao & {name} Shah" for name in FIRST_NAMES[:10])

    organizer.fill({"Name of the event": "Fest", "Tables": 3, "Teams, if you have them": pasted})
    organizer.press("Create the event")
    with page.expect_request("**/start.pdf") as asked:
        page.get_by_role("button", name="Publish and print").click(no_wait_after=True)

    codes = [code for leaf in qr_codes(api.get(asked.value.url.partition("/manage")[2])) for code in leaf]
    assert sum("/umpire/" in code for code in codes) == 3
    assert sum("/m/" in code for code in codes) == 4


def test_a_second_tap_in_the_same_spot_pays_no_other_team(service, api, open_page):
    octa, page = new_competition(api, entries=3), sign_browser_in(open_page("tablet"), service)
    page.goto(plain_http(f"{service.url}/manage/events/{octa['event']}/fees?show=owing"))
    row = page.locator("#balances li").first
    spot = row.get_by_role("button").bounding_box()
    middle = (spot["x"] + spot["width"] - 20, spot["y"] + spot["height"] / 2)

    with page.expect_navigation():
        page.mouse.click(*middle)
    expect(page.locator("html.settling")).to_have_count(0)
    page.mouse.click(*middle)

    expect(row).to_contain_text("Team 1")
    assert row.get_by_role("button", name="Paid", disabled=True).bounding_box()["y"] == spot["y"]
    assert api.get(f"/events/{octa['event']}/fees")["received"] == 4000


def test_the_check_in_filter_finds_what_people_type(service, api, open_page):
    alone, page = with_awkward_names(api), sign_browser_in(open_page("phone"), service)
    page.goto(plain_http(f"{service.url}/manage/events/{alone['event']}/check-in"))

    for typed, name in TYPED.items():
        page.get_by_role("searchbox").fill(typed)
        expect(page.locator("#expected li:visible a")).to_have_text([name])
