"""Sheets into an event, and out again."""

import base64
import io
import re

import pytest
from python_calamine import CalamineWorkbook

from tests.entries.sheets import SHEETS, xlsx
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, new_competition, new_event

KNOCKOUT = {"rules": "icf", "stages": [{"format": "knockout"}]}


def preview(api, competition, source, **options):
    data = source if isinstance(source, bytes) else source.encode()
    body = {"file": base64.b64encode(data).decode(), "filename": "sheet"}
    return api.post(f"/competitions/{competition['id']}/imports", body, **options)


def imported(api, competition, source, **confirmation):
    return api.post(f"/imports/{preview(api, competition, source)['id']}/confirmation", confirmation)


def entries(api, competition):
    return api.get(f"/competitions/{competition['id']}/entries")["items"]


def test_the_same_file_twice_adds_nothing_even_after_a_name_was_corrected(api):
    octa, sheet = new_competition(api), (SHEETS / "google-form.csv").read_bytes()

    first = imported(api, octa, sheet)
    team = entries(api, octa)[0]
    corrected = [{"id": team["players"][0]["id"], "name": "Tanvi M"}, {"id": team["players"][1]["id"]}]
    api.patch(f"/entries/{team['id']}", {"players": corrected})
    again = imported(api, octa, sheet)

    assert (first["added"], [row["row"] for row in first["held"]]) == (4, [7])
    assert again["added"] == 0
    assert all("already entered" in row["reason"] for row in again["ignored"])
    api.post(f"/imports/{first['id']}/confirmation", expect=409)


def test_an_import_can_be_undone_until_its_entries_are_drawn(api):
    octa, sheet = new_competition(api), (SHEETS / "google-form.csv").read_bytes()

    api.post(f"/imports/{imported(api, octa, sheet)['id']}/undo")
    assert entries(api, octa) == api.get("/players")["items"] == []

    last = imported(api, octa, sheet)
    draw(api, octa)
    assert "in the draw" in api.post(f"/imports/{last['id']}/undo", expect=409)["detail"]
    assert len(entries(api, octa)) == 4


def test_amounts_in_a_sheet_are_money_only_if_the_organizer_vouches_for_them(api):
    octa = new_competition(api)
    fees, header = f"/events/{octa['event']}/fees", "Player 1,Player 2,Paid\n"

    imported(api, octa, header + "Om,Ira,40")
    assert api.get(fees)["received"] == 0
    vouched = imported(api, octa, header + "Asha,Ravi,Rs. 20/-\nTej,Mira,yes\nSana,Joel,no", paid=True)
    assert api.get(fees)["received"] == 6000
    api.post(f"/imports/{vouched['id']}/undo")
    assert (api.get(fees)["received"], len(entries(api, octa))) == (0, 1)


def test_categories_go_to_their_competitions_and_one_person_stays_one(api):
    event = new_event(api)
    singles = new_competition(api, event, name="Men's Singles", team_size=1, **KNOCKOUT)
    doubles = new_competition(api, event, name="Doubles (Men)", **KNOCKOUT)
    mixed = new_competition(api, event, name="Couples", **KNOCKOUT)

    sheet = preview(api, singles, (SHEETS / "partner-ids.csv").read_bytes())
    assert [row["row"] for row in sheet["held"]] == [5, 6, 7, 8, 9]
    api.put(f"/imports/{sheet['id']}/choices", {"targets": {"mixed_doubles": "nowhere"}}, expect=400)
    api.put(f"/imports/{sheet['id']}/choices", {"targets": {"mixed": mixed["id"]}}, expect=400)
    api.put(f"/imports/{sheet['id']}/choices", {"targets": {"mixed_doubles": mixed["id"]}})
    api.post(f"/imports/{sheet['id']}/confirmation", {"entries": 2}, expect=409)
    api.post(f"/imports/{sheet['id']}/confirmation", {"entries": 3})

    assert [len(entries(api, one)) for one in (singles, doubles, mixed)] == [1, 1, 1]
    assert [player["code"] for player in api.get("/players")["items"]] == ["00701", "00703", "00702"]


def test_a_known_player_is_recognised_by_more_than_a_name(api):
    event = new_event(api)
    octa, singles = new_competition(api, event), new_competition(api, event, team_size=1, **KNOCKOUT)
    imported(api, octa, "Player 1,Phone,Player 2\nAsha,9000000101,Ravi\n")
    lines = "Name,Phone,Club\nasha,+91 90000 00101,Pune\nRavi,,\nKavin P,,\nKavin P,,\n"

    sheet = preview(api, singles, lines)
    assert (sheet["recognised"], sheet["same_names"]) == (2, 1)
    api.post(f"/imports/{sheet['id']}/confirmation")

    assert [entry["shown_as"] for entry in entries(api, singles)] == [
        "Asha",
        "Ravi",
        "Kavin P",
        "Kavin P (2)",
    ]
    assert [player["club"] for player in api.get("/players")["items"]] == ["Pune", "", "", ""]
    assert imported(api, singles, lines + "Kavin P,,\n")["added"] == 1
    api.post(f"/imports/{sheet['id']}/undo")
    assert api.get("/players", q="asha")["items"][0]["club"] == ""


@sqlite_only
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_keeps_names_as_text_and_imports_back_unchanged(api, kind):
    octa, copy = new_competition(api), new_competition(api)
    imported(api, octa, (SHEETS / "indic-names.csv").read_text(encoding="utf-8-sig"))
    players = [
        {"name": "Müllner, Jörn", "club": "Süd", "code": "007", "email": "j@example.org"},
        {"name": "Ram s/o Hari", "phone": "+94771234567"},
    ]
    body = {"players": players, "seed": 3, "answers": {"College name": "-IIT", "Fee category": "7"}}
    extra = api.post(f"/competitions/{octa['id']}/entries", body)
    api.patch(f"/entries/{extra['id']}", {"status": "pending"})

    file = api.get(f"/competitions/{octa['id']}/entries.{kind}")
    imported(api, copy, file)

    def facts(entry):
        people = [{**player, "id": None} for player in entry["players"]]
        return {**entry, "id": None, "link": None, "competition": None, "players": people}

    assert list(map(facts, entries(api, copy))) == list(map(facts, entries(api, octa)))
    assert imported(api, octa, file)["added"] == 0
    if kind == "csv":
        assert file.startswith(b"\xef\xbb\xbf")
        assert ",'=1+1," in file.decode()
    else:
        rows = (
            CalamineWorkbook.from_filelike(io.BytesIO(file))
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python()
        )
        assert (rows[1][1], rows[5][1]) == ("राणीचे शिलेदार", "=1+1")


@sqlite_only
def test_the_preview_lets_the_organizer_change_the_tab_and_a_column(service, api):
    octa, organizer = new_competition(api), signed_in(service)
    start = f"/manage/competitions/{octa['id']}/import"
    book = xlsx(
        Carrom=[["Player 1", "Player 2"], ["Om", "Ira"]],
        Late=[["Late entries"], ["Player 1", "Player 2", "From"], ["Asha", "Ravi", "Pune"]],
    )

    organizer.open(start)
    assert "not a sheet" in organizer.submit(start, files={"file": ("a.pdf", b"%PDF-1.7")}, expect=400)
    assert "Om" in organizer.submit(start, files={"file": ("list.xlsx", book)})
    page = organizer.page.url.path
    assert "Asha" in organizer.submit(f"{page}/choices", {"tab": "Late", "header_row": "1"})
    chosen = {"tab": "Late", "header_row": "2", "columns.3": "club:1"}
    assert "You chose this" in organizer.submit(f"{page}/choices", chosen)
    assert "Added 1 entry" in organizer.submit(f"{page}/confirmation")

    assert [player["club"] for player in entries(api, octa)[0]["players"]] == ["Pune", "Pune"]
    organizer.open(start)
    assert "Nothing to add" in organizer.submit(start, {"text": "1. Ravi & Asha"})


@sqlite_only
def test_a_long_list_is_all_there_and_a_longer_one_is_paged_and_searched(service, api):
    singles, organizer = new_competition(api, team_size=1, **KNOCKOUT), signed_in(service)
    pages = (f"/c/{singles['id']}/teams", f"/manage/competitions/{singles['id']}/entries")

    def sheet(count):
        return "Name,Club\n" + "".join(f"Striker {number:03}x,\n" for number in range(count))

    def listed(page):
        return len(set(re.findall(r"Striker \d+x", organizer.open(page))))

    imported(api, singles, sheet(256))
    assert [listed(page) for page in pages] == [256, 256]
    imported(api, singles, sheet(450))
    for page in pages:
        assert listed(f"{page}?page=2") == 50
        assert listed(f"{page}?q=449X") == 1
