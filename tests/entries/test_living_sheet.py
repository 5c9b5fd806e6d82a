"""The same sheet, imported again as it changes."""

import pytest

from tests.entries.sheets import SHEETS
from tests.entries.test_import import KNOCKOUT, entries, imported, preview
from tests.rigs.people import signed_in
from tests.rigs.service import both_databases, sqlite_only
from tests.rigs.stories import draw, new_competition

FIRST, CORRECTED = ((SHEETS / f"{name}-version.csv").read_text("utf-8") for name in ("first", "corrected"))


def changes(sheet):
    return [
        (one["name"], change["old"], change["new"]) for one in sheet["changed"] for change in one["changes"]
    ]


def confirm(api, sheet, **more):
    return api.post(f"/imports/{sheet['id']}/confirmation", {"fingerprint": sheet["fingerprint"], **more})


@both_databases
@pytest.mark.parametrize("drawn", [False, True])
def test_a_corrected_sheet_updates_entries_in_place_and_one_undo_takes_it_back(api, drawn):
    octa = new_competition(api)
    imported(api, octa, FIRST)
    before = entries(api, octa)
    api.post(f"/entries/{before[1]['id']}/payments", {"amount": 4000})
    if drawn:
        draw(api, octa)

    sheet = preview(api, octa, CORRECTED)
    assert changes(sheet) == [
        ("Red Rooks", "Asha Kelker", "Asha Kelkar"),
        ("Side Pocket", "Side Pocket", "Queen Cover"),
        ("Thin Cut", "Gopal Hegde", "Yusuf Attar"),
    ]
    assert ([one["entry"]["name"] for one in sheet["entries"]], sheet["already"], sheet["held"]) == (
        ["Late Break"],
        3,
        [],
    )
    assert [one["name"] for one in sheet["gone"]] == ["Last Coin"]
    confirm(api, sheet, withdraw=[before[3]["id"]])

    after = entries(api, octa)
    assert [one["link"] for one in after[:6]] == [one["link"] for one in before]
    assert (after[1]["name"], after[2]["players"][1]["name"], after[3]["status"]) == (
        "Queen Cover",
        "Yusuf Attar",
        "withdrawn",
    )
    assert after[0]["players"][0] == before[0]["players"][0] | {"name": "Asha Kelkar"}
    assert len(api.get(f"/entries/{after[2]['id']}/substitutions")["items"]) == drawn
    again = preview(api, octa, CORRECTED)
    assert again["changed"] == again["entries"] == again["gone"] == []
    api.post(f"/imports/{sheet['id']}/undo")
    assert entries(api, octa) == before
    assert changes(preview(api, octa, CORRECTED)) == changes(sheet)


def test_an_edit_at_the_desk_is_overwritten_only_when_asked(api):
    octa = new_competition(api)
    imported(api, octa, FIRST)
    rooks, pocket, cut = entries(api, octa)[:3]
    for entry in (rooks, pocket):
        api.patch(f"/entries/{entry['id']}", {"name": f"{entry['name']} II"})
    api.post(
        f"/entries/{cut['id']}/substitutions", {"leaving": cut["players"][1]["id"], "joining": {"name": "Om"}}
    )
    assert preview(api, octa, FIRST)["changed"] == []

    sheet = preview(api, octa, CORRECTED)
    clashes = [change for one in sheet["changed"] for change in one["changes"] if change["clash"]]
    assert [change["old"] for change in clashes] == ["Side Pocket II", "Om"]
    confirm(api, sheet, overwrite=[clashes[0]["key"]])

    now = entries(api, octa)
    assert (now[0]["name"], now[1]["name"], now[2]["players"][1]["name"]) == (
        "Red Rooks II",
        "Queen Cover",
        "Om",
    )
    assert now[3]["status"] == "accepted"
    assert preview(api, octa, CORRECTED)["changed"] == []


@pytest.mark.parametrize(
    ("first", "second", "changed", "added"),
    [
        ("Name\nAsha Kelker\nOm Rao", "Name\nOm Rao\nAsha Kelkar", [("Asha Kelker", "Asha Kelkar")], 0),
        (
            "Name,Phone\nAsha,9000001101\nOm,",
            "Name,Phone\nAsha,9000001102\nOm,",
            [("+919000001101", "+919000001102")],
            0,
        ),
        ("Name,Phone\nRohan Shah,9000001101", "Name,Phone\nRiya Shah,9000001101", [], 1),
        ("Name,Roll no\nKavin P,101\nOm,103", "Name,Roll no\nKavin P,102\nOm,103", [], 1),
        ("Name,Status\nAsha,Confirmed", "Name,Status\nAsha,Withdrawn", [("Accepted", "Withdrawn")], 0),
        ("Name,Paid\nAsha,20", "Name,Paid\nAsha,40", [("", "₹20")], 0),
    ],
)
def test_a_row_is_known_by_what_did_not_change_and_a_relative_is_not(api, first, second, changed, added):
    alone = new_competition(api, team_size=1, **KNOCKOUT)
    imported(api, alone, first)

    sheet = preview(api, alone, second)

    assert ([change[1:] for change in changes(sheet)], len(sheet["entries"])) == (changed, added)


def test_partners_can_change_places(api):
    octa, sheet = new_competition(api), "Team,Player 1,Player 2,Phone 2\nRooks,Asha,{}\nQueens,Tej,{}"
    ravi, mira = "Ravi,9000001101", "Mira,9000001102"
    imported(api, octa, sheet.format(ravi, mira))
    before = [one["players"][1] for one in entries(api, octa)]

    imported(api, octa, sheet.format(mira, ravi))

    assert [one["players"][1] for one in entries(api, octa)] == before[::-1]


def test_only_rows_of_this_sheet_that_are_not_held_are_gone(api):
    octa = new_competition(api, entries=1)
    imported(api, octa, FIRST)
    imported(api, octa, "Om & Ira\nTej & Mira")

    assert preview(api, octa, FIRST.replace("Nitin Sarda", "#REF!"))["gone"] == []


def test_an_import_is_not_undone_beneath_a_later_one(api):
    octa = new_competition(api)
    first, second = imported(api, octa, FIRST), imported(api, octa, CORRECTED)

    api.post(f"/imports/{first['id']}/undo", expect=409)
    for one in (second, first):
        api.post(f"/imports/{one['id']}/undo")

    assert api.get("/players")["items"] == []


@sqlite_only
def test_the_page_asks_what_a_status_means_and_the_next_import_remembers(service, api):
    alone, owner = new_competition(api, team_size=1, **KNOCKOUT), signed_in(service)
    text, start = (
        (SHEETS / "unknown-status.csv").read_text("utf-8"),
        f"/manage/competitions/{alone['id']}/import",
    )
    owner.open(start)
    assert "“On hold” (1 row)" in owner.submit(start, {"text": text})
    page = owner.page.url.path

    owner.submit(
        f"{page}/choices", {"header_row": "1", "wordings.1": "status:on hold", "meanings.1": "waiting"}
    )
    owner.submit(f"{page}/confirmation")

    assert [one["status"] for one in entries(api, alone)] == ["accepted", "waiting", "withdrawn", "accepted"]
    assert [row["row"] for row in preview(api, alone, text)["held"]] == [5, 6]
