"""The main job, from the first start to the podium, on plain http."""

import re

import pytest
from playwright.sync_api import expect

from tests.rigs.needs import need_noto, need_pango
from tests.rigs.organizer import Organizer
from tests.rigs.pad import Pad
from tests.rigs.paper import page_texts, qr_codes
from tests.rigs.service import sqlite_only
from tests.rigs.stories import matches
from tourney.access.welcome import welcome

TEAMS = [
    f"{name} Strikers"
    for name in [
        "Amber",
        "Birch",
        "Cedar",
        "Delta",
        "Ember",
        "Flint",
        "Grove",
        "Hazel",
        "Indigo",
        "Jade",
        "Kite",
        "Lotus",
        "Maple",
    ]
]


def partners(team):
    return [f"{first} {team.split()[0]}" for first in ("Asha", "Ravi")]


def sides_of(pad):
    return pad.page.locator("[data-key^=seat-]").count() // 2


@pytest.mark.slow
@sqlite_only
def test_thirteen_teams_go_from_the_public_form_to_the_podium(service, open_page):
    need_pango(), need_noto()
    organizer, phone, tablet = Organizer(open_page()), open_page("phone"), open_page("tablet")
    organizer.join(welcome(service.site))
    organizer.fill({"Name of the event": "Spring Fest", "Tables": 1})
    organizer.press("Create the event")

    entry_link = organizer.page.get_by_role("textbox", name="Entry link").first.input_value()
    for team in TEAMS:
        phone.goto(entry_link)
        for label, typed in zip(("Team name", "Player 1", "Player 2"), (team, *partners(team)), strict=True):
            phone.get_by_role("textbox", name=label).fill(typed)
        phone.get_by_role("button", name="Enter").click()
        phone.wait_for_url("**/team/*")
    organizer.tab("Fees")
    for _ in TEAMS[1:]:
        organizer.press(re.compile("^Paid ₹40"), organizer.page.locator("main li", has_not_text=TEAMS[0]))
    organizer.sees("₹480")

    organizer.tab("Draw")
    expect(organizer.page.locator(".notice", has_text="paid")).to_contain_text(TEAMS[0])
    organizer.press("Everyone plays")
    organizer.press("Publish the draw")
    blank = " ".join(page_texts(organizer.printout("score-sheets")))
    assert all(name in blank for team in TEAMS for name in (team, *partners(team)))
    [slip] = organizer.slips()
    [[table_card]] = qr_codes(organizer.printout("table-cards"))
    phone.goto(entry_link.removesuffix("/enter"))
    pad = Pad(tablet, slip)

    def call_and_start():
        organizer.call_next()
        pad.start()

    call_and_start()  # Won outright.
    pad.pot()
    pad.stroke("Queen")
    for _ in range(5):
        pad.pot()
    for _ in range(sides_of(pad) - 1):
        pad.miss()
    pad.confirm()
    expect(phone.locator("main")).to_contain_text("✓ 0 left")

    call_and_start()  # Won on time.
    pad.pot()
    pad.expect_saved()
    service.clock.advance(minutes=15)
    tablet.reload()
    expect(pad.clock).to_have_text("00:00")
    tablet.get_by_role("alertdialog").get_by_role("button", name="Call time").click()
    pad.answer()
    pad.confirm()

    call_and_start()  # Won by sudden death.
    pad.match_the_board(*[2, 2, 5, 6][: sides_of(pad)])
    pad.call_time()
    pad.tap("Missed", "Pocketed")
    pad.confirm()
    pad.expect_saved()

    organizer.type_result("Heat 4", 4, 1, 3, 2)

    call_and_start()
    onlooker = open_page("phone")
    onlooker.goto(table_card)
    expect(onlooker.get_by_role("heading", level=1)).to_have_text("Final")
    pad.type_result(3, 0, 5, 1)
    pad.expect_saved()

    public = service.api()
    [event] = public.get("/events")["items"]
    [competition] = public.get(f"/events/{event['id']}/competitions")["items"]
    played = matches(public, competition)
    assert [match["result"]["ending"] for match in played] == [
        "played",
        "time",
        "sudden_death",
        "time",
        "played",
    ]
    names = {
        entry["id"]: entry["name"]
        for entry in public.get(f"/competitions/{competition['id']}/entries")["items"]
    }
    medals = [names[played[-1]["entries"][side]] for side in (1, 3, 0)]
    organizer.tab("Home")
    for page in (organizer.page, phone):
        expect(page.locator(".podium strong")).to_have_text(medals, timeout=20_000)

    bracket = " ".join(page_texts(organizer.printout("bracket")))
    assert all(team in bracket for team in TEAMS) and bracket.count(medals[0]) >= 2
    completed = " ".join(page_texts(organizer.pdf(onlooker.get_by_role("link", name="Score sheet"))))
    assert all(name in completed for team in medals for name in (team, *partners(team)))
