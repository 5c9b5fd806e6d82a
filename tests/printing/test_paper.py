"""Printouts through the real service and its worker, read back as a person or a phone would."""

import csv
import io
import re
from datetime import UTC, datetime

import pytest
from python_calamine import CalamineWorkbook

from tests.competition.running import Running
from tests.printing.stories import HOSTILE, LONG, squeezed, start, with_hard_names
from tests.rigs.needs import need_pango
from tests.rigs.paper import page_texts, qr_codes
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, matches, new_competition, new_event
from tourney.competition.matches.tables import Match

KNOCKOUT = [{"format": "knockout"}]


@pytest.fixture(autouse=True)
def pango():
    need_pango()


def paper(api, competition, file, **query):
    return api.get(f"/competitions/{competition['id']}/{file}.pdf", **query)


def test_a_blank_score_sheet_has_its_names_its_rules_and_a_code_for_its_match(service, api):
    service.clock.set(datetime(2027, 3, 1, 19, 0, tzinfo=UTC))
    competition = with_hard_names(api, 8)
    first, second, final = draw(api, competition)

    blank = paper(api, competition, "score-sheets")
    pages = page_texts(blank)
    assert [code.rpartition("/m/")[2] for [code] in qr_codes(blank)] == [
        first["id"],
        second["id"],
        final["id"],
    ]
    assert all(squeezed(name) in squeezed(" ".join(pages)) for name in (LONG, HOSTILE, "Team 8"))
    assert "Winner of Heat 1" in pages[2]
    for number, page in enumerate(pages, 1):
        assert f"Printed 2 Mar 2027, 00:30 · Page {number}" in page
        assert all(
            words in page for words in ("Spring Fest", "Minutes in a match: 15", "Sudden death", "Rule 8.2")
        )


def test_certificates_wait_for_the_end(api):
    competition = new_competition(api, entries=4)
    draw(api, competition)

    paper(api, competition, "certificates", expect=409)


def test_results_reach_the_sheet_the_bracket_and_the_certificates(service, api):
    competition = with_hard_names(api, 8)
    first, second, _final = draw(api, competition)

    start(api, first)
    log(api, first, "time_up")
    while first["sudden_death"]:
        log(api, first, "sudden_death", side=first["sudden_death"]["next"], scored=False)
    log(api, first, "decision", winner=2, reason="Nearest to a pocket")
    log(api, first, "sudden_death", side=first["sudden_death"]["next"], scored=True)  # Two go on.
    log(api, first, "confirm")
    log(api, second, "result", left=[0, 2, 3, 5])
    log(api, matches(api, competition)[2], "result", left=[4, 0, 2, 3])

    sheet = f"/matches/{first['id']}/sheet.pdf"
    assert ["Nearest to a pocket" in page_texts(who.get(sheet))[0] for who in (api, service.api())] == [
        True,
        False,
    ]
    assert "5 left" in page_texts(paper(service.api(), competition, "bracket"))[0]
    assert "left" not in page_texts(paper(api, competition, "bracket", which="blank"))[0]
    assert (
        sum("First place Octa Carrom" in page for page in page_texts(paper(api, competition, "certificates")))
        == 2
    )


def page_of(api, event, file, **query):
    """Each page of a printout, made without the wait for a PDF."""
    return api.get(f"{event.url}/{file}.pdf", as_page=True, **query).decode().split('class="leaf')[1:]


def test_a_substituted_player_gets_the_teams_certificate_only_after_playing(api):
    event = Running(api, 4, KNOCKOUT[0], team_size=2).draw()
    [winners, *_others] = event.competition["entries"]
    idle, played = winners["players"]

    def substitute(player, name):
        body = {"leaving": player["id"], "joining": {"name": name}, "reason": "Unwell"}
        api.post(f"/entries/{winners['id']}/substitutions", body)

    substitute(idle, "Noor")
    event.play_by_seed(round=1)
    substitute(played, "Zoya")
    event.play_by_seed()

    first = " ".join(page for page in page_of(api, event, "certificates") if "First place" in page)
    assert [first.count(name) for name in ("Noor", "Zoya", played["name"], idle["name"])] == [1, 1, 1, 0]


@sqlite_only
def test_a_single_player_is_named_once_and_with_their_club_and_a_certificate_has_no_foot(api):
    event = Running(api, 0, KNOCKOUT[0])
    for club in ("Pune", "Kandy"):
        event.ids.append(api.post(f"{event.url}/entries", {"players": [{"name": "Om", "club": club}]})["id"])
    event.draw().play_by_seed()

    champion, [places] = page_of(api, event, "certificates")[0], page_of(api, event, "standings")

    assert (champion.count(">Om"), ">Pune<" in champion, "Printed" in champion) == (1, True, False)
    assert (places.count(">Om"), ">Kandy<" in places, "Printed" in places) == (2, True, True)


@sqlite_only
def test_the_slips_come_last_and_say_not_to_pin_them_up(api):
    *public, slips = page_of(api, Running(api, 2, KNOCKOUT[0]).draw(), "start")

    assert "/umpire/" in slips and "do not pin" in slips
    assert "/umpire/" not in "".join(public)


@sqlite_only
def test_the_bracket_says_why_a_kept_match_has_the_loser_in_it(api):
    event = Running(api, 4, KNOCKOUT[0]).draw()
    event.play_by_seed()
    assert "Kept" not in page_of(api, event, "bracket")[0]

    event.correct("Semi-final 1", {"games": [[12, 25]]}, downstream="keep")

    assert "with Team 1 in place of Team 4" in page_of(api, event, "bracket")[0]


def test_before_its_line_ups_a_tie_has_a_sheet_with_its_teams_and_rubbers(api):
    event = Running(api, 2, {"format": "knockout", "tie": {}}, team_size=3).draw()

    own = api.get(f"/matches/{event['Final']['id']}/sheet.pdf", as_page=True).decode()

    for sheet in (own, *page_of(api, event, "score-sheets", compact=True)):
        assert all(words in sheet for words in ("Team 1", "Team 2", "Rubber 3: Doubles"))


@sqlite_only
@pytest.mark.parametrize("file", ["pairings-by-name", "pairings-by-table"])
def test_the_pairings_name_whoever_has_the_bye(api, file):
    [page] = page_of(api, Running(api, 3, {"format": "swiss", "rounds": 2}).draw(), file)

    assert all(words in page for words in ("Team 1", "Team 2", "Team 3", "Bye"))


@sqlite_only
def test_slips_and_table_cards_scan_to_their_tables_and_only_organizers_get_the_slips(service, api):
    event = new_event(api, tables=9, paper="Letter")
    competition = new_competition(api, event)
    home = f"/events/{event['id']}"

    slips = [code for page in qr_codes(api.get(f"{home}/slips.pdf")) for code in page]
    cards = [code for page in qr_codes(api.get(f"{home}/table-cards.pdf")) for code in page]

    assert sorted(slips) == sorted(slip["url"] for slip in api.get(f"{home}/slips")["items"])
    assert [card.rpartition("/t/")[2] for card in cards] == [
        table["id"] for table in api.get(f"{home}/tables")["items"]
    ]
    assert qr_codes(api.get(f"{home}/poster.pdf")) == [[f"{competition['url']}/enter"]]
    service.api().get(f"{home}/slips.pdf", expect=401)
    signed_in(service, "desk", event).open(f"/manage{home}/slips.pdf", expect=403)
    for private in ("check-in", "score-sheets", "private-links"):
        paper(service.api(), competition, private, expect=401)


@sqlite_only
def test_each_entry_still_in_gets_a_card_that_scans_to_its_private_link(api):
    competition = with_hard_names(api, 5)
    *staying, leaver = competition["entries"]
    api.post(f"/entries/{leaver['id']}/withdrawal")

    cards = paper(api, competition, "private-links")

    assert [sorted(page) for page in qr_codes(cards)] == [sorted(entry["link"] for entry in staying)]
    assert squeezed(LONG) in squeezed(page_texts(cards)[0])


@pytest.mark.slow
@sqlite_only
def test_a_game_of_fourteen_boards_is_printed_whole_on_one_card(api):
    stages = [{"format": "knockout", "match": {"games": 1, "boards": None}}]
    competition = new_competition(api, entries=2, rules="icf", team_size=1, stages=stages)
    [match] = draw(api, competition)
    start(api, match)
    for board in range(13):
        log(api, match, "board", winner=board % 2, left=3, queen=None)
    log(api, match, "board", winner=0, left=9, queen=0)
    log(api, match, "confirm")

    [card] = page_texts(paper(api, competition, "score-sheets"))

    assert "A 3 21 18 B 3 9 33 18 25 18" in card
    assert "13 14 Score" in card


@pytest.mark.slow
@sqlite_only
def test_receipts_and_the_cash_up_agree_with_the_ledger_and_exports_keep_names_as_text(api):
    event = new_event(api)
    competition = new_competition(api, event)
    teams = [
        enter(api, competition, number, name=name) for number, name in enumerate(["=1+1", "राणीचे शिलेदार"], 1)
    ]
    paid = api.post(f"/entries/{teams[0]['id']}/payments", {"amount": 4000, "method": "cash"})
    api.post(f"/entries/{teams[1]['id']}/payments", {"amount": 2550, "method": "upi", "reference": "4411"})
    home = f"/events/{event['id']}"

    assert all(
        words in page_texts(api.get(f"/payments/{paid['id']}/receipt.pdf"))[0]
        for words in ("Receipt 1", "₹40")
    )
    assert page_texts(api.get(f"{home}/cash-up.pdf"))[0].count("Total ₹65.50") == 2
    book = CalamineWorkbook.from_filelike(io.BytesIO(api.get(f"{home}/fees.xlsx")))
    assert [
        (row[1], row[4]) for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]
    ] == [
        ("=1+1", 40),
        ("राणीचे शिलेदार", 25.5),
    ]
    rows = list(csv.reader(io.StringIO(api.get(f"{home}/payments.csv").decode("utf-8-sig"))))
    assert [row[3] for row in rows[1:]] == ["'=1+1", "राणीचे शिलेदार"]


@pytest.mark.slow
@sqlite_only
def test_a_printed_sheet_is_pointed_out_once_the_draw_makes_it_wrong(service, api):
    event = new_event(api)
    competition = new_competition(api, event, entries=4, rules="icf", stages=KNOCKOUT)
    semi, _other, final = draw(api, competition)
    log(api, semi, "result", games=[[25, 1], [25, 2]])
    service.api().get(f"/matches/{final['id']}/sheet.pdf", as_page=True)
    with service.db.reading() as tx:
        assert tx.find(Match, final["id"]).printed_for is None
    paper(api, competition, "score-sheets", as_page=True)
    organizer = signed_in(service)

    api.post(
        f"/matches/{semi['id']}/corrections", {"result": {"games": [[1, 25], [2, 25]]}, "reason": "Swapped"}
    )

    assert "Print them again: Octa Carrom · Final" in organizer.open(f"/manage/events/{event['id']}/print")
    organizer.open(f"/m/{final['id']}/sheet.pdf?as_page=true")
    assert "Print them again" not in organizer.open(f"/manage/events/{event['id']}/print")


@pytest.mark.slow
@sqlite_only
@pytest.mark.parametrize("played", [False, True])
def test_every_link_in_the_print_centre_gives_a_file(service, api, played):
    event = new_event(api)
    stages = [{"format": "round_robin", "match": {"games": 1}}]
    competition = with_hard_names(api, 4 if played else 0, event, rules="icf", stages=stages)
    for match in draw(api, competition) if played else []:
        log(api, match, "result", games=[[25, 18]])
    organizer = signed_in(service)
    organizer.open(f"/manage/events/{event['id']}/print")

    links = re.findall(r'href="([^"]+\.(?:pdf|xlsx|csv)[^"]*)"', organizer.page.text)

    assert len(links) > 15
    for link in links:
        answer = organizer.http.get(link.replace("&amp;", "&"))
        assert (answer.status_code, "html" in answer.headers["content-type"]) == (200, False), link
    if played:
        assert page_texts(paper(api, competition, "cross-tables"))[0].count("25-18") == 6
        assert len(api.get(f"/competitions/{competition['id']}/results.csv").splitlines()) == 1 + 12


@pytest.mark.slow
@sqlite_only
def test_a_large_field_is_all_there_and_its_bracket_says_where_it_continues(api):
    competition = new_competition(api, entries=256, rules="icf", team_size=1, stages=KNOCKOUT)
    draw(api, competition)
    everyone = {str(number) for number in range(1, 257)}

    entries, bracket = (page_texts(paper(api, competition, file)) for file in ("entries", "bracket"))
    cards = page_texts(paper(api, competition, "score-sheets", round=1, compact=True))

    for pages in (entries, bracket, cards):
        assert set(re.findall(r"Team (\d+)", " ".join(pages))) == everyone
        assert f"Page {len(pages)}" in pages[-1]
    assert len(cards) == 128 / 4
    links = re.findall(r"Winner: to (Round of 16, match \d), page (\d+)", " ".join(bracket))
    assert len(links) == 16
    assert all(title in bracket[int(page) - 1] for title, page in links)
