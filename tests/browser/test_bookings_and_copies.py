import pytest
from playwright.sync_api import expect

from tests.floor.halls import TWO_PM, at, singles_and_doubles
from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only

pytestmark = [sqlite_only, pytest.mark.slow, pytest.mark.parametrize("size", ["phone", "laptop"])]


def test_a_match_is_fixed_and_the_queue_shows_it(service, api, open_page, size):
    service.clock.stop_at(TWO_PM)
    event, _, _ = singles_and_doubles(api)
    page = sign_browser_in(open_page(size), service)
    page.goto(plain_http(f"{service.url}/manage{at(event)}/floor"))
    page.get_by_text("Fixed times and tables").click()
    page.get_by_role("link", name="Fix a time or a table").click()
    page.get_by_label("Match", exact=True).select_option(label="Doubles, Final: Asha & Ravi v Meher & Ishaan")
    page.locator("#match-time").fill("14:15")
    page.get_by_label("Table", exact=True).select_option(label="Table 2")
    page.get_by_role("button", name="Fix its time or table").click()

    expect(page.get_by_role("button", name="Unfix")).to_be_visible()
    assert_accessible(page)
    assert_fits(page)
    page.goto(plain_http(f"{service.url}/e/{event['id']}/tables"))
    page.get_by_role("searchbox").fill("asha")
    page.get_by_role("button", name="Find").click()
    expect(page.locator("#found")).to_contain_text("Fixed for 14:15 at table 2.")


def test_an_event_is_copied_from_its_settings(service, api, open_page, size):
    event, _, _ = singles_and_doubles(api)
    page = sign_browser_in(open_page(size), service)
    page.goto(plain_http(f"{service.url}/manage{at(event)}/settings"))
    page.get_by_text("Copy this event").click()
    page.get_by_label("The new event's name").fill("Next Fest")
    page.get_by_label("Its date").fill("0028-03-01")
    page.get_by_label("Copy the accepted entries too").check()
    page.get_by_role("button", name="Make the copy").click()

    expect(page.locator("#copy-date-notes")).to_be_visible()
    assert_accessible(page)
    assert_fits(page)
    page.get_by_label("Its date").fill("2028-03-01")
    page.get_by_role("button", name="Make the copy").click()
    expect(page.get_by_role("main")).to_contain_text("This is the new event.")
