"""A club championship with no umpires: Swiss rounds, a final, and doubles among the same people."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.competition.standings.stories import play_ready
from tests.rigs.browser import plain_http
from tests.rigs.dress import Person, entries_of, only_event
from tests.rigs.paper import page_texts, qr_codes
from tests.rigs.service import sqlite_only
from tests.rigs.stories import FIRST_NAMES, draw, log, matches
from tourney.access.welcome import welcome

pytestmark = [pytest.mark.slow, sqlite_only]

FAMILIES = ["Rao", "Nair", "Fernando", "Venkataraghavan", "Shah"]
MEMBERS = [f"{first} {family}" for family in FAMILIES for first in FIRST_NAMES][:45]


def choose(page, label, option):
    page.get_by_label(label, exact=True).filter(visible=True).select_option(label=option)


def set_up_singles(asha):
    asha.fill({"Name of the event": "Harbour Club Championship", "Tables": 22})
    asha.unfold("More ways to play")
    asha.page.get_by_label("Timed club game").check()
    choose(asha.page, "Format", "Swiss")
    asha.fill({"Players in a team": 1, "Entry fee": 0, "Name of the competition": "Singles"})
    asha.fill({"Rounds": 7})
    choose(asha.page, "Then a knockout, played as", "ICF final, with no board limit")
    asha.press("Create the event")
    asha.imports("\n".join(f"{number}. {name}" for number, name in enumerate(MEMBERS, 1)))
    asha.press("Import 45 entries")

    asha.tab("Settings")
    asha.press("Hours, rest and umpires")
    asha.page.get_by_label("Players score their own table").check()
    asha.page.get_by_label("Call matches automatically").check()
    asha.press("Save")


def hand_out_links(asha):
    """The links, scanned from their printed cards."""
    printed = asha.printout("private-links")
    assert all(name in " ".join(page_texts(printed)) for name in MEMBERS[:3])
    return {code for page in qr_codes(printed) for code in page}


def score_own_table(phones, pair):
    for phone, entry in zip(phones, pair, strict=True):
        phone.page.goto(plain_http(entry["link"]))
        phone.sees("Go to table")
        phone.press("Score your table")
    winner, loser = phones
    winner.fill({pair[0]["name"]: 21, pair[1]["name"]: 14})
    winner.press("Send for confirmation")
    loser.sees("Is this the result?")
    loser.agree_to("Confirm this result")


def add_doubles(asha):
    asha.tab("Settings")
    asha.press("Add a competition")
    asha.unfold("More ways to play")
    asha.page.get_by_label("One ICF game").check()
    asha.fill({"Players in a team": 2, "Entry fee": 0, "Name of the competition": "Doubles"})
    asha.press("Add the competition")
    asha.tab("Entries")
    asha.switch_to("Doubles")
    asha.imports("\n".join(f"{MEMBERS[n]} & {MEMBERS[n + 1]}" for n in range(0, 22, 2)))
    asha.page.get_by_label("The same name in another competition is the same person").check()
    asha.press("Update the preview")
    asha.sees("22 players are already known")
    asha.press("Import 11 entries")
    asha.press("Make the draw")
    asha.press("Publish the draw")


def test_45_players_score_seven_swiss_rounds_then_play_a_final_and_doubles(service, api, open_page):
    asha, lot = Person(open_page(timezone_id="Asia/Colombo")), Random(7)
    phones = [Person(open_page("phone")) for _ in range(2)]
    asha.join(welcome(service.site))
    set_up_singles(asha)
    [singles] = only_event(api)
    entries = entries_of(api, singles)
    assert singles["stages"][0]["match"]["minutes"] == 45
    assert hand_out_links(asha) == {plain_http(entry["link"]) for entry in entries.values()}

    asha.tab("Draw")
    asha.press("Publish the draw")
    first = matches(api, singles, "ready")[0]
    score_own_table(phones, [entries[entry] for entry in first["entries"]])
    assert api.get(f"/matches/{first['id']}")["result"]["games"] == [[21, 14]]
    play_ready(api, singles, lot)

    asha.tab("Entries")
    # Chosen by its place in the draw, so that every lot gives the same table but for the names.
    leaving = first["entries"][1]
    asha.press(entries[leaving]["name"])
    asha.agree_to("Withdraw")
    asha.tab("Home")
    asha.sees("round 2 is ready to be drawn")
    asha.press("Open the draw")
    asha.press("Publish the draw")
    play_ready(api, singles, lot)
    for _ in range(5):
        draw(api, singles)
        play_ready(api, singles, lot)
    later = [match for match in matches(api, singles) if match["round"] > 1]
    assert len(later) == 6 * 22
    assert leaving not in {entry for match in later for entry in match["entries"]}

    phones[0].tab("Standings")
    leaders = [row["name"] for row in api.get(f"/competitions/{singles['id']}/standings", stage=1)["items"]]
    expect(phones[0].page.locator("tbody tr").first).to_contain_text(leaders[0])
    asha.tab("Home")
    asha.press("Open the draw")
    asha.press("Publish the draw")
    asha.type_result("Final", 25, 11, 25, 18, 25, 24)
    final = matches(api, singles)[-1]
    assert [entries[entry]["name"] for entry in final["entries"]] == leaders[:2]
    assert final["result"]["games"] == [[25, 18], [11, 25], [25, 24]]

    add_doubles(asha)
    doubles = only_event(api)[1]
    assert len(api.get("/players")["items"]) == 45
    while ready := matches(api, doubles, "ready"):
        log(api, ready[0], "result", games=[[25, 9]])
    asha.tab("Home")
    expect(asha.page.locator(".podium")).to_have_count(2)
    expect(asha.page.locator(".podium strong").first).to_have_text(leaders[0])
