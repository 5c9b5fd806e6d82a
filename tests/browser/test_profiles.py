from random import Random

import pytest
from playwright.sync_api import expect

from tests.profiles.stories import claim, finished_room, person, play_in_order, players_of, singles
from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only

NAMES = ["Venkatanarasimharajuvaripeta Subramaniam", "श्रीकृष्ण", "ثنا", "கொற்றவை"]


def look_over(page):
    assert_accessible(page)
    assert_fits(page)


@pytest.mark.slow
@sqlite_only
@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_a_profile_is_carried_to_a_device_and_shows_its_chart(service, api, open_page, size):
    site, lot, people = plain_http(service.url), Random(1), [person(service, name) for name in NAMES]
    spring = singles(api, NAMES)
    play_in_order(api, spring)
    claim(service, people[0], spring["entries"][0])
    api.put("/ladder", {"name": "Pune Carrom Club", "public": True})
    with service.db.writing() as tx:
        for day in range(12):
            finished_room(tx, [people[0].id, lot.choice(people[1:]).id], lot.choice([(1, 2), (2, 1)]), day)
    page = open_page(size)

    page.goto(f"{site}/me/link/{people[0].key}")
    page.get_by_role("button", name="Use it on this device").click()

    expect(page.get_by_role("img", name="A chart of the rating").first.locator("circle")).to_have_count(12)
    look_over(page)
    page.get_by_role("link", name="Ladders").click()
    expect(page.locator("tr.marked")).to_contain_text(NAMES[0])
    look_over(page)
    autumn = singles(api, players_of(spring))
    team = spring["entries"][1]["link"].rpartition("/")[2]
    for path in (
        f"/team/{team}/record",
        "/manage/ladder",
        f"/manage/competitions/{autumn['id']}/ladder-seeds",
    ):
        assert sign_browser_in(page, service).goto(site + path).ok
        look_over(page)
