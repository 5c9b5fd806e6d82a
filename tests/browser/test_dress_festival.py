"""A college festival, on a day when things go wrong."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.rigs.dress import Person, entries_of, only_event
from tests.rigs.needs import need_noto, need_pango
from tests.rigs.pad import Pad
from tests.rigs.paper import page_texts
from tests.rigs.service import sqlite_only
from tests.rigs.stories import FIRST_NAMES, log, matches
from tourney.access.welcome import welcome

pytestmark = [pytest.mark.slow, sqlite_only]

WORDS = "Amber Birch Cedar Delta Ember Flint Grove Hazel Indigo Jade Kite"
TEAMS = [
    "The Extraordinarily Long-Named Strikers of Thiruvananthapuram",
    "राणीचे शिलेदार",
    "கொற்றவை",
    "Rebound, Inc.",
    *(f"{first} {second}" for first in WORDS.split() for second in ("Queens", "Thumbs", "Rebels")),
]
FAMILIES = ["Rao", "Nair", "D'Cunha", "Palkar", "Tamboli", "Zende", "Iyer"]
HEADER = "Timestamp,Team name ,Name of player 1,WhatsApp Number,Name of player -2,Insitution,Transaction ID,"


def form_export(path):
    """The first five quote a UPI reference. One form came twice, one has no partner, and one is blank."""
    people = [f"{first} {family}" for family in FAMILIES for first in FIRST_NAMES]
    rows = [
        [
            f"2/3/2026 9:{n + 10}:00",
            f"{team} ",
            people[2 * n].upper() if n % 5 == 0 else people[2 * n],
            ("+91 90000 001%02d", "090000001%02d", "90000-001%02d")[n % 3] % n,
            people[2 * n + 1],
            "Nilgiri College",
            f"6000000000{n:02}" if n < 5 else "will pay cash",
        ]
        for n, team in enumerate(TEAMS)
    ]
    rows += [["2/4/2026 8:00:00", *rows[7][1:]], [""] * 7]
    rows += [["2/4/2026 9:00:00", "Lone Striker", "Omkar Shah", "9000000199", "NA", "", ""]]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([HEADER.split(","), *rows])
    return path


def play(api, ready, favourite=None):
    """The favourite wins where it plays, and elsewhere the first side does."""
    for match in ready:
        order = sorted(match["entries"], key=lambda entry: entry != favourite)
        behind = int(match["name"][-1]) % 3  # So that one runner-up has the wildcard.
        places = map(order.index, match["entries"])
        log(api, match, "result", left=[place and place + behind for place in places])


def set_up(asha, service, sheet):
    asha.join(welcome(service.site))
    asha.fill({"Name of the event": "Nilgiri Spring Fest", "Tables": 2})
    asha.press("Create the event")
    asha.press("Import a sheet")
    asha.page.get_by_label("A file").set_input_files(sheet)
    asha.press("Preview")
    asha.sees("Lone Striker has one player")
    asha.press("Import 37 entries")
    asha.press("Make the draw")
    asha.press("Publish the draw")
    return " ".join(page_texts(asha.prints("Score sheets")))


def take_fees(asha, phone, api, teams):
    asha.tab("Fees")
    asha.press("UPI and settings")
    asha.fill({"Your UPI ID": "fest@bank"})
    asha.press("Save")
    asha.tab("Entries")
    asha.press(TEAMS[5])
    phone.page.goto(asha.page.get_by_role("textbox", name="Private link").input_value())
    phone.sees("Pay ₹40 with a UPI app")
    phone.fill({"UPI reference": "412345678901"})
    phone.press("I have paid")

    asha.tab("Fees")
    for team in (TEAMS[5], TEAMS[0]):
        asha.press(re.compile("^Received"), asha.row(team))
    phone.sees("Receipt 1")
    for team in TEAMS[-2:]:
        asha.press("Paid ₹40 cash", asha.row(team))
        expect(asha.row(team)).to_be_in_viewport()
    for team in TEAMS[1:5]:
        [claim] = api.get(f"/entries/{teams[team]['id']}/fees")["claims"]
        api.post(f"/payment-claims/{claim['id']}/confirmation")
    for team in TEAMS[6:-2]:
        api.post(f"/entries/{teams[team]['id']}/payments", {"amount": 4000, "method": "cash"})
    asha.press("Cash-up")
    expect(asha.page.locator(".stat strong")).to_have_text(["₹1,480", "₹1,240", "₹240"])


def test_37_teams_get_from_a_form_export_to_their_certificates(service, api, open_page, tmp_path):
    need_pango(), need_noto()
    asha, phone = Person(open_page(timezone_id="Asia/Kolkata")), Person(open_page("phone"))
    sheets = set_up(asha, service, form_export(tmp_path / "Octa (Responses).csv"))
    assert len(asha.presses) <= 8, asha.presses
    assert all(team in sheets for team in TEAMS[3:])
    [octa] = only_event(api)
    entries = entries_of(api, octa)
    take_fees(asha, phone, api, {entry["name"]: entry for entry in entries.values()})

    slips = asha.slips()
    asha.call_next()
    expect(asha.page.locator("#table-2")).to_contain_text("Heat 2", timeout=20_000)
    asha.look()
    first, second = (Pad(open_page("tablet"), slip) for slip in slips)
    heats = matches(api, octa, "ready")

    # At table 1 a team does not come.
    first.expect_phase("toss")
    first.tap("Mark absent")
    first.answer(2)
    first.start()
    first.pot()
    first.call_time()
    first.confirm()
    first.expect_saved()
    assert len(api.get(f"/matches/{heats[0]['id']}")["result"]["absent"]) == 1

    # At table 2 the tablet dies, and the umpire carries on with a phone.
    second.start()
    second.pot()
    second.expect_saved()
    second.page.close()
    spare = Pad(open_page("phone"), slips[1])
    spare.tap("Take over")
    spare.page.get_by_role("button", name="Yes, go ahead").click()
    spare.pot()
    asha.sees("A spare device has taken over")
    asha.look()
    spare.call_time()
    spare.confirm()
    spare.expect_saved()
    assert min(api.get(f"/matches/{heats[1]['id']}")["result"]["left"]) == 4

    # Heat 3 is typed with two teams mixed up, and nobody notices until the final is under way.
    asha.type_result("Heat 3", 0, 2, 3, 4)
    wrong, right = heats[2]["entries"][:2]
    play(api, heats[3:])
    play(api, matches(api, octa, "ready"), wrong)
    asha.call_next()
    expect(asha.page.locator(".at-table", has_text="Final")).to_be_visible(timeout=20_000)
    [final] = [match for match in matches(api, octa) if match["status"] != "finished"]
    assert wrong in final["entries"]
    at_final = first if api.get(f"/matches/{final['id']}")["table"] == 1 else spare
    at_final.start()
    at_final.expect_saved()

    asha.press("Correct", asha.card("Heat 3"))
    for box, left in zip(asha.page.locator(".result-fields input").all(), (2, 0), strict=False):
        box.fill(str(left))
    asha.press("See the effect")
    asha.sees("2 later matches have already started")
    asha.page.get_by_label("Void them").check()
    asha.fill({"Reason": "Two teams were mixed up on the sheet"})
    asha.press("Correct the result")
    play(api, matches(api, octa, "ready"), right)
    [final] = matches(api, octa, "ready")
    assert right in final["entries"] and wrong not in final["entries"]
    asha.type_result("Final", 0, 2, 3, 4)

    medals = [entries[entry]["name"] for entry in final["entries"][:3]]
    asha.tab("Home")
    expect(asha.page.locator(".podium strong")).to_have_text(medals)
    certificates = page_texts(asha.prints("Certificates"))
    winners = [player["name"] for entry in final["entries"][:3] for player in entries[entry]["players"]]
    assert all(name in " ".join(certificates) for name in winners)
    phone.sees("Your final place is")
    phone.look()
