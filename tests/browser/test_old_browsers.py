"""Chromium, with what Safari 14 lacks taken away."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_pad import on_table
from tests.rigs.browser import plain_http
from tests.rigs.pad import Pad, slip_url
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_event

pytestmark = [sqlite_only, pytest.mark.slow]

AS_SAFARI_14 = """
const take = (owner, ...names) => names.forEach((name) => delete owner[name]);
take(window, "structuredClone", "BroadcastChannel");
take(AbortSignal, "timeout");
take(AbortSignal.prototype, "reason");
take(Array.prototype, "at", "findLast");
take(SubmitEvent.prototype, "submitter");
take(HTMLFormElement.prototype, "requestSubmit");
take(HTMLDialogElement.prototype, "show", "showModal", "close");
"""


@pytest.fixture
def page(open_page):
    page = open_page("tablet")
    page.add_init_script(AS_SAFARI_14)
    return page


def test_the_pad_scores_a_match(service, api, page):
    event, match = on_table(service, api, entries=8)
    pad = Pad(page, slip_url(service, event))
    pad.start()

    pad.pot()
    pad.pot()
    pad.pot(seat=1)
    pad.call_time()
    pad.confirm()

    pad.expect_phase("finished")
    assert sorted(api.get(match)["result"]["left"]) == [4, 5, 6, 6]
    expect(page.locator("#too-old")).to_be_hidden()


def test_a_form_asks_first_and_is_sent(service, api, page):
    sign_browser_in(page, service).goto(plain_http(f"{service.url}/manage/backups"))

    page.get_by_text("Links or tokens have leaked").click()
    page.get_by_role("button", name="Renew every link and token").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Yes, go ahead").click()

    api.get("/tokens", expect=401)


def test_an_older_browser_is_told_so(service, page):
    page.add_init_script("delete Element.prototype.replaceChildren")

    page.goto(plain_http(service.url))

    expect(page.get_by_role("alert")).to_contain_text("too old")


def test_eight_live_windows_in_one_browser_all_load_and_stay_current(service, api, open_page):
    event, first = new_event(api), open_page()
    windows = [first, *(first.context.new_page() for _ in range(7))]
    for window in windows:
        window.goto(plain_http(f"{service.url}/e/{event['id']}"))

    api.patch(f"/events/{event['id']}", {"name": "Autumn Fest"})

    for window in windows:
        window.wait_for_function("() => document.title.includes('Autumn Fest')")
