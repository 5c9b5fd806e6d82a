"""The scripts that every page shares, on plain http."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import plain_http
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_event
from tourney.backups import event_files
from tourney.web.templates import epoch_ms

pytestmark = [sqlite_only, pytest.mark.slow]

# A test cannot look into a page that waits for an answer, so the page presses again and reports by itself.
PRESS_AGAIN_WHEN_TOLD_TO_WAIT = """(link) => {
  const notice = document.getElementById("working");
  new MutationObserver((_, observer) => {
    if (!notice.checkVisibility()) return;
    observer.disconnect();
    const taken = link.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    console.log(`${notice.querySelector("span").innerText.trim()}, ${taken ? "taken" : "ignored"}`);
  }).observe(notice, { attributes: true });
}"""


@pytest.fixture
def page(service, open_page):
    return sign_browser_in(open_page(), service)


def test_a_clock_follows_the_server_and_not_the_device(service, page):
    service.clock.advance(hours=3)
    page.goto(plain_http(f"{service.url}/sign-in"))
    ends_at = epoch_ms(service.clock()) + 119_000
    clocks = f'<p data-clock data-ends-at="{ends_at}"></p><p data-clock data-left="521001"></p>'

    page.locator("main").evaluate("(main, clocks) => main.innerHTML = clocks", clocks)

    expect(page.locator("[data-ends-at].low")).to_contain_text("01:")
    expect(page.locator("[data-left]:not(.low)")).to_have_text("08:42")


def test_a_link_is_copied_without_the_clipboard_api(service, api, page):
    event = new_event(api)
    page.goto(plain_http(f"{service.url}/manage/events/{event['id']}/connect"))
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_text("Copied")).to_be_visible()

    page.goto(plain_http(f"{service.url}/sign-in"))
    page.get_by_label("User name").press("ControlOrMeta+v")

    expect(page.get_by_label("User name")).to_have_value(plain_http(event["url"]))


def test_a_search_ignores_accents_and_outlives_a_live_update(service, api, page):
    event = new_event(api)
    page.goto(plain_http(f"{service.url}/manage/events/{event['id']}/history"))
    page.get_by_role("searchbox").fill("cafe")
    expect(page.get_by_text("Nothing matches")).to_be_visible()

    api.patch(f"/events/{event['id']}", {"venue": "The Café", "tables": 3})

    expect(page.locator("tbody tr:visible")).to_contain_text(["The Café"])
    expect(page.locator("tbody tr:visible")).to_have_count(1)


def test_a_notice_leaves_a_live_page_once_there_has_been_time_to_read_it(service, api, page):
    event = new_event(api)
    page.clock.install()
    page.goto(plain_http(f"{service.url}/manage/events/{event['id']}/connect"))
    page.locator("summary", has_text="Table 2").click()
    page.get_by_role("button", name="Revoke").click()
    page.get_by_role("button", name="Yes, go ahead").click()
    expect(page.get_by_text("no longer works")).to_be_visible()
    page.wait_for_load_state()

    page.clock.fast_forward("01:01")

    expect(page.get_by_text("no longer works")).to_have_count(0)


def test_a_slow_download_shows_the_time_and_takes_no_second_press_until_it_comes(
    service, api, page, monkeypatch
):
    new_event(api)
    seen = Event()
    monkeypatch.setattr(event_files, "export_event", lambda *given: seen.wait(30) and given[-1].touch())
    page.goto(plain_http(f"{service.url}/manage/backups"))
    export = page.get_by_role("link", name="Export")
    export.evaluate(PRESS_AGAIN_WHEN_TOLD_TO_WAIT)

    with page.expect_download():
        with page.expect_console_message(lambda line: line.text.startswith("Working")) as report:
            export.click(no_wait_after=True)
        seen.set()

    assert re.fullmatch(r"Working: \d+ s, ignored", report.value.text)
    expect(page.locator("#working")).to_be_hidden()
    with page.expect_download():
        export.click()


def test_a_double_tap_sends_a_form_once(service, page):
    page.goto(plain_http(f"{service.url}/manage/organization"))
    page.get_by_label("What a new token is for").fill("Scoreboard")

    sent = page.get_by_role("button", name="Make a token").evaluate("""(button) => {
      const sent = [];
      // Listening last, it sees what the page decided, and then stays on it as a slow network would.
      addEventListener("submit", (event) => {
        sent.push(!event.defaultPrevented);
        event.preventDefault();
      });
      button.click();
      button.click();
      return sent;
    }""")

    assert sent == [True, False]
