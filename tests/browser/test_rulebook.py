import pytest
from playwright.sync_api import expect

from engine.rules import RULE_SETS
from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_competition

pytestmark = [pytest.mark.slow, sqlite_only]


def test_an_argument_is_settled_on_a_phone_under_any_rules(service, open_page):
    page = open_page("phone")
    for name in RULE_SETS:
        page.goto(plain_http(f"{service.url}/what-if?rules={name}"))
        page.get_by_label("Pockets the striker").check()
        page.get_by_role("button", name="Get the ruling").click()

        expect(page.get_by_role("heading", name="pocketed the striker")).to_be_in_viewport()
        expect(page.get_by_label("Pockets the striker")).to_be_checked()
        assert_fits(page)
    assert_accessible(page)


def test_a_rule_is_found_by_its_words(service, api, open_page):
    page = open_page("phone")
    page.goto(plain_http(f"{service.url}/c/{new_competition(api)['id']}/rules"))
    page.get_by_label("Find a rule").fill("last cookie")

    expect(page.get_by_text("Rule 8.2, house decision")).to_be_visible()
    expect(page.get_by_role("heading", name="Set-up")).to_be_hidden()
    assert_accessible(page)
    assert_fits(page)
