import pytest
from playwright.sync_api import expect

from tests.printing.stories import LONG, squeezed, with_hard_names
from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.paper import page_texts, qr_codes
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, new_event

pytestmark = [pytest.mark.slow, sqlite_only]


def test_the_print_centre_fits_a_phone_and_its_paper_prints_from_the_browser(service, api, open_page):
    event = new_event(api)
    competition = with_hard_names(api, 13, event)
    drawn = draw(api, competition)
    page = sign_browser_in(open_page("phone"), service)

    page.goto(plain_http(f"{service.url}/manage/events/{event['id']}/print"))
    expect(page.get_by_role("link", name="Print: Score sheets")).to_be_in_viewport()
    assert_accessible(page)
    assert_fits(page)

    page.goto(
        plain_http(f"{service.url}/manage/competitions/{competition['id']}/score-sheets.pdf?as_page=true")
    )
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    pdf = page.pdf(prefer_css_page_size=True)

    assert [code.rpartition("/m/")[2] for [code] in qr_codes(pdf)] == [match["id"] for match in drawn]
    assert squeezed(LONG) in squeezed(" ".join(page_texts(pdf)))
