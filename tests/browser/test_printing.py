import pytest
from playwright.sync_api import expect

from tests.printing.stories import LONG, squeezed, with_hard_names
from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.files import half_played
from tests.rigs.paper import page_texts, qr_codes
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition, new_event
from tourney.competition.matches.tables import Match
from tourney.events.tables import Competition, Event
from tourney.fees.tables import Payment
from tourney.printing.catalog import DOCUMENTS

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


def test_each_printout_says_the_same_as_a_page_and_as_a_pdf(service, api, open_page):
    competition = half_played(api)
    ids = {
        Event: f"events/{competition['event']}",
        Competition: f"competitions/{competition['id']}",
        Match: f"matches/{matches(api, competition, 'finished')[0]['id']}",
    }
    while unfinished := matches(api, competition, "playing") + matches(api, competition, "ready"):
        log(api, unfinished[0], "result", left=[1, 2, 3, 4])
    [receipt] = api.get(f"/{ids[Event]}/payments")["items"]
    ids[Payment] = f"payments/{receipt['id']}"
    league = new_competition(api, entries=3, rules="icf", stages=[{"format": "round_robin"}])
    draw(api, league)
    service.clock.stop_at(service.clock())
    page, differing = open_page("laptop"), {}

    for document in (one for one in DOCUMENTS if one.file.endswith(".pdf")):
        about = f"competitions/{league['id']}" if document.file == "cross-tables.pdf" else ids[document.about]
        path = f"/{about}/{document.file}"
        page.context.set_extra_http_headers({"Authorization": f"Bearer {api.token}"})
        page.goto(f"{service.url}/api/v1{path}?as_page=true")
        printed = (page.pdf(prefer_css_page_size=True), api.get(path))
        # The two put a page's words in different orders.
        seen = [
            ([sorted(squeezed(text)) for text in page_texts(pdf)], [*map(set, qr_codes(pdf))])
            for pdf in printed
        ]
        if seen[0] != seen[1]:
            differing[document.file] = [page_texts(pdf) for pdf in printed]

    assert differing == {}
