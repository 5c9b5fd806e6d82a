"""The entry form, the desk and the import, in a real browser."""

from threading import Event

import pytest
from playwright.sync_api import expect

from tests.entries.sheets import SHEETS
from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_competition
from tourney.imports import service as imports

pytestmark = [pytest.mark.slow, sqlite_only]

REPORT_PROGRESS = """() => {
  const figure = document.querySelector("#working [data-done]");
  const report = () => figure.checkVisibility() && console.log(figure.textContent);
  new MutationObserver(report).observe(figure, { childList: true });
}"""


def look_over(page):
    assert_fits(page)
    assert_accessible(page)


def test_a_team_enters_on_a_phone_and_the_desk_sees_it_arrive_and_approves_it(service, api, open_page):
    octa, site = new_competition(api), plain_http(service.url)
    api.put(f"/competitions/{octa['id']}/registration", {"approval": True})
    desk, phone = sign_browser_in(open_page(), service), open_page("phone")
    desk.goto(f"{site}/manage/competitions/{octa['id']}/entries")

    phone.goto(f"{site}/c/{octa['id']}/enter")
    look_over(phone)
    phone.get_by_label("Team name").fill("राणीचे शिलेदार")
    phone.get_by_role("textbox", name="Player 1").fill("Asha")
    phone.get_by_role("textbox", name="Player 2").fill("Ravi")
    phone.get_by_role("button", name="Enter").click()
    phone.wait_for_url("**/team/*")

    desk.get_by_label("Choose राणीचे शिलेदार").check()
    look_over(desk)
    desk.get_by_role("button", name="Accept").click()
    expect(desk.get_by_text("Accepted 1 entry.")).to_be_visible()
    phone.goto(f"{site}/c/{octa['id']}/teams")
    expect(phone.get_by_text("Asha, Ravi")).to_be_visible()
    look_over(phone)


def test_a_sheet_is_imported_only_as_its_preview_shows_it(service, api, open_page):
    octa, page = new_competition(api), sign_browser_in(open_page("phone"), service)
    page.goto(f"{plain_http(service.url)}/manage/competitions/{octa['id']}/import")

    page.get_by_label("A file").set_input_files(SHEETS / "google-form.csv")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Read column C as").select_option(label="Left out")
    expect(page.get_by_role("button", name="Import 4 entries")).to_be_disabled()
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("You chose this.")).to_be_visible()
    look_over(page)
    page.get_by_role("button", name="Import 4 entries").click()

    expect(page.get_by_text("Added 4 entries.", exact=True)).to_be_visible()
    assert (
        api.get(f"/competitions/{octa['id']}/entries")["items"][1]["name"] == "RUDRA PALKAR & meher sodawala"
    )


def test_a_long_import_shows_how_far_it_has_got(service, api, open_page, monkeypatch):
    singles = new_competition(api, team_size=1, rules="icf", stages=[{"format": "knockout"}])
    page, seen = sign_browser_in(open_page(), service), Event()
    batches = imports.batches

    def held_after_the_first(items, size):
        for batch in batches(items, size):
            yield batch
            seen.wait(30)

    page.goto(f"{plain_http(service.url)}/manage/competitions/{singles['id']}/import")
    page.get_by_label("Or paste a list").fill("Name,Club\n" + "".join(f"Ace {n}x,\n" for n in range(600)))
    page.get_by_role("button", name="Preview").click()
    page.wait_for_url("**/imports/*")
    monkeypatch.setattr(imports, "batches", held_after_the_first)
    # A test cannot look into a page while its form is being sent, so the page reports what it shows.
    page.evaluate(REPORT_PROGRESS)
    with page.expect_console_message(lambda line: line.text == "500 / 600"):
        page.get_by_role("button", name="Import 600 entries").click(no_wait_after=True)
    seen.set()

    expect(page.get_by_text("Added 600 entries.", exact=True)).to_be_visible(timeout=30_000)
