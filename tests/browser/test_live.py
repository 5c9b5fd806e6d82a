"""What a reader was doing outlives a live update."""

import pytest
from playwright.sync_api import expect

from tests.floor.halls import at, finish, knockout, ready
from tests.rigs.browser import plain_http
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, new_competition, new_event

pytestmark = [sqlite_only, pytest.mark.slow]


@pytest.fixture
def event(api):
    return new_event(api)


@pytest.fixture
def visit(service, open_page):
    def visit(path, size="laptop"):
        page = sign_browser_in(open_page(size), service)
        page.goto(plain_http(service.url + path))
        return page

    return visit


@pytest.fixture
def singles(api, event):
    competition = knockout(api, event, "Singles", entries=8)
    draw(api, competition)
    return competition


@pytest.fixture
def control_room(api, event, singles, visit):
    """One match is at a table, and the other three of its round are in the queue."""
    api.post(f"/matches/{ready(api, singles)[0]}/call")
    return visit(f"/manage{at(event)}")


def call_button(page, match_id):
    return page.locator(f'#queue form[action*="{match_id}"] button')


def test_focus_stays_on_its_button_when_a_row_above_it_goes(api, singles, control_room):
    _called, above, mine, _below = ready(api, singles)
    call_button(control_room, mine).focus()

    finish(api, above)

    expect(call_button(control_room, above)).to_have_count(0)
    expect(call_button(control_room, mine)).to_be_focused()


def test_focus_does_not_pass_to_another_matchs_button(api, singles, control_room):
    _called, mine, *_others = ready(api, singles)
    call_button(control_room, mine).focus()

    finish(api, mine)

    expect(call_button(control_room, mine)).to_have_count(0)
    expect(control_room.locator("#queue :focus")).to_have_count(0)


def test_what_was_unfolded_stays_open_and_nothing_else_opens(api, event, visit):
    page = visit(f"/manage{at(event)}/connect")
    page.locator("summary", has_text="Table 2").click()

    api.patch(at(event), {"tables": 3})

    expect(page.locator("#slips summary")).to_have_count(3)
    expect(page.locator("#slips details[open] summary")).to_have_text(["Table 2"])


def test_a_bracket_stays_where_it_was_scrolled(api, singles, visit):
    page = visit(f"/c/{singles['id']}", "phone")
    band = page.locator(".scroll:has(> .bracket)")
    scrolled = band.evaluate("band => (band.scrollTo({left: 9999, behavior: 'instant'}), band.scrollLeft)")

    finish(api, ready(api, singles)[0])

    expect(band.locator(".match-card.finished")).to_have_count(1)
    assert band.evaluate("band => band.scrollLeft") == scrolled > 0


def test_a_half_filled_form_is_left_alone_while_the_rest_of_the_page_moves_on(api, event, visit):
    competition = new_competition(api, event)
    api.patch(f"{at(event)}/fee-settings", {"upi_id": "fest@bank"})
    entry = enter(api, competition, 1)
    page = visit("/team/" + entry["link"].partition("/team/")[2], "phone")
    reference = page.locator("#claim input:visible").first
    reference.fill("4021")
    reference.blur()

    api.post(f"/entries/{entry['id']}/payments", {"amount": 4000, "method": "cash"})

    expect(page.locator("#fee")).to_contain_text("Paid")
    expect(reference).to_have_value("4021")
