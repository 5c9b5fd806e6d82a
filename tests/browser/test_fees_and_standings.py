import io
from random import Random
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.competition.standings.stories import enter_games, play_ready, singles
from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.paper import scan
from tests.rigs.people import sign_browser_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, new_competition, new_event

NAMES = [
    "The Extraordinarily Long-Named Strikers of Thiruvananthapuram",
    "श्रीकृष्ण संघ",
    "فريق ثنا",
    "கொற்றவை",
    "Kites",
]


def sound(page, service, path):
    page.goto(plain_http(service.url + path))
    assert_fits(page)
    assert_accessible(page)


@sqlite_only
def test_a_team_pays_by_upi_and_sees_the_desk_confirm_it(service, api, open_page):
    competition = new_competition(api)
    first, second, third = (enter(api, competition, n, name=name) for n, name in enumerate(NAMES[:3], 1))
    api.patch(f"/events/{competition['event']}/fee-settings", {"upi_id": "fest@bank"})
    team, desk = open_page("phone"), sign_browser_in(open_page("laptop"), service)
    desk.goto(plain_http(f"{service.url}/manage/events/{competition['event']}/fees"))
    team.goto(plain_http(service.url + urlsplit(first["link"]).path))
    (code,) = scan(Image.open(io.BytesIO(team.locator("#fee .qr").screenshot())))
    assert code.startswith("upi://pay?pa=fest@bank&pn=Spring%20Fest&am=40.00&cu=INR")

    team.get_by_label("UPI reference").fill("412345678901")
    team.get_by_role("button", name="I have paid").click()
    desk.get_by_role("button", name="Received", exact=True).click()
    expect(team.get_by_text("Receipt 1")).to_be_visible()
    expect(team.get_by_label("UPI reference")).to_have_count(0)

    desk.get_by_role("link", name="Pay for several").click()
    for entry in (second, third):
        desk.get_by_label(entry["name"]).check()
    expect(desk.get_by_label("Amount")).to_have_value("80")
    desk.get_by_role("button", name="Record the payment").click()
    expect(desk.get_by_role("link", name="Still owing · 0")).to_be_visible()


@pytest.mark.slow
@sqlite_only
@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_every_page_fits_and_is_accessible(service, api, open_page, size):
    event, lot = new_event(api), Random(1)
    octa = new_competition(api, event)
    entries = [enter(api, octa, number, name=name) for number, name in enumerate(NAMES, 1)]
    api.patch(f"/events/{event['id']}/fee-settings", {"upi_id": "fest@bank"})
    shared = {
        "entries": [one["id"] for one in entries[:2]],
        "amount": 9000,
        "method": "upi",
        "reference": "4123",
    }
    api.post(f"/events/{event['id']}/payments", shared)
    api.post(f"/entries/{entries[2]['id']}/payments", {"amount": 1500})
    api.post(f"/entries/{entries[2]['id']}/payment-claims", {"reference": "4123"})
    draw(api, octa)

    swiss = singles(api, 4, {"format": "swiss", "rounds": 3}, event=event, name="Singles")
    for number, name in enumerate(NAMES, 5):
        enter(api, swiss, number, name=name)
    for _round in range(3):
        draw(api, swiss)
        play_ready(api, swiss, lot)
    groups = singles(api, 6, {"format": "round_robin", "groups": 2, "qualify": 1}, {"format": "knockout"})
    draw(api, groups)
    enter_games(
        api,
        groups,
        [(1, 4, 25, 9), (4, 5, 25, 9), (5, 1, 25, 9), (2, 3, 25, 3), (2, 6, 14, 14), (3, 6, 20, 8)],
    )
    squads = singles(api, 2, {"format": "knockout", "tie": {}}, team_size=3)
    (tie,) = draw(api, squads)
    for squad in squads["entries"]:
        a, b, c = (player["id"] for player in squad["players"])
        view = api.put(f"/matches/{tie['id']}/line-ups/{squad['id']}", {"rubbers": [[a], [b], [b, c]]})
        if not view["rubbers"]:
            sound(open_page(size), service, f"{urlsplit(squad['link']).path}/ties/{tie['id']}")
    log(api, view["rubbers"][0], "result", games=[[25, 11]])

    page, fees = sign_browser_in(open_page(size), service), f"/manage/events/{event['id']}/fees"
    for path in (
        fees,
        f"{fees}/together",
        f"{fees}/ledger",
        f"{fees}/settings",
        f"/manage/entries/{entries[2]['id']}/fees",
        urlsplit(entries[4]["link"]).path,
        f"/c/{swiss['id']}/standings",
        f"/manage/competitions/{groups['id']}/standings",
        f"/manage/ties/{tie['id']}",
    ):
        sound(page, service, path)
