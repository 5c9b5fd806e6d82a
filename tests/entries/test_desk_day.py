"""What happens at a desk with a queue: roles, second thoughts, applicants and search."""

import re

import pytest

from tests.entries.test_import import KNOCKOUT, entries, imported, preview
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, new_competition
from tourney.web.edits import shown_in

pytestmark = sqlite_only
ASHA = {"name": "Asha Kelkar", "phone": "+91 90000 01101"}


def singles(api, **form):
    competition = new_competition(api, team_size=1, **KNOCKOUT)
    api.put(f"/competitions/{competition['id']}/registration", form)
    return competition


def apply(service, competition, *players, expect=None, **more):
    body = {"players": [{"name": one} if isinstance(one, str) else one for one in players]}
    return service.api().post(f"/competitions/{competition['id']}/applications", body | more, expect=expect)


def desk_of(service, competition):
    return signed_in(service, "desk", {"id": competition["event"]})


def save(visitor, action, changes, **options):
    """Send a form as a browser does: every field, whether it was touched or not."""
    form = re.search(rf'<form[^>]*action="{action}".*?</form>', visitor.page.text, re.DOTALL)[0]
    return visitor.submit(action, shown_in(form).values | changes, **options)


def test_the_desk_changes_every_field_of_an_entry_but_its_seed(service, api):
    octa = new_competition(api, entries=2)
    desk, id = desk_of(service, octa), octa["entries"][1]["id"]
    page, adding = f"/manage/entries/{id}", f"/manage/competitions/{octa['id']}/entries"
    details = {
        "name": "Usha",
        "phone": "+919000001102",
        "email": "u@example.com",
        "club": "Pune",
        "code": "7",
    }
    desk.open(page)
    assert 'name="seed"' not in desk.page.text

    save(desk, page, {"name": "Rooks"} | {f"players.0.{key}": value for key, value in details.items()})
    save(desk, page, {"seed": "1"}, expect=403)
    desk.open(adding)
    desk.submit(adding, {"players.0.name": "Om", "players.1.name": "Ira", "seed": "1"}, expect=403)
    desk.open(f"/manage/competitions/{octa['id']}/import")
    desk.submit(f"/manage/competitions/{octa['id']}/import", {"text": "Player 1,Player 2,Seed\nOm,Ira,1"})
    assert "Only an organizer's import sets seeds" in desk.text
    desk.submit(f"{desk.page.url.path}/confirmation")

    now = entries(api, octa)
    assert [one["seed"] for one in now] == [1, 2, None]
    assert now[1]["name"] == "Rooks"
    assert details.items() <= now[1]["players"][0].items()


def test_the_desk_cannot_take_a_waiver_back(service, api):
    octa = new_competition(api, entries=1)
    desk, id = desk_of(service, octa), octa["entries"][0]["id"]
    waiver = api.post(f"/entries/{id}/waivers", {"reason": "Volunteers"})

    assert "Reverse" not in desk.open(f"/manage/entries/{id}/fees")
    token = re.search(r'name="_csrf" value="([^"]+)"', desk.page.text)[1]
    answer = desk.http.post(f"/manage/payments/{waiver['id']}/reversal", data={"_csrf": token, "reason": "x"})

    assert answer.status_code == 403


@pytest.mark.parametrize("added_by", ["desk", "form", "owner"])
def test_the_desk_neither_sees_nor_changes_a_player_in_another_event(service, api, added_by):
    other, own = singles(api), singles(api)
    there = api.post(
        f"/competitions/{other['id']}/entries", {"players": [ASHA | {"email": "asha@example.com"}]}
    )
    desk, adding = desk_of(service, own), f"/manage/competitions/{own['id']}/entries"
    if added_by == "desk":
        desk.open(adding)
        desk.submit(adding, {"players.0.name": ASHA["name"], "players.0.phone": ASHA["phone"]})
    elif added_by == "form":
        apply(service, own, ASHA)
    else:
        api.post(adding.removeprefix("/manage"), {"players": [{"id": there["players"][0]["id"]}]})
    page = f"/manage/entries/{entries(api, own)[0]['id']}"

    desk.open(page)
    assert ("asha@example.com" in desk.page.text) == (added_by == "owner")
    save(desk, page, {"players.0.name": "Usha Kale", "players.0.phone": "90000 01102"})

    assert entries(api, other) == [there]
    assert entries(api, own)[0]["name"] == "Usha Kale"


def test_two_edits_of_one_entry_both_stand_and_a_clash_is_shown(service, api):
    octa = new_competition(api)
    entry = api.post(f"/competitions/{octa['id']}/entries", {"players": [ASHA, {"name": "Ravi"}]})
    page = f"/manage/entries/{entry['id']}"
    one, two, three = (desk_of(service, octa) for _ in range(3))
    for desk in (one, two, three):
        desk.open(page)

    save(one, page, {"players.0.phone": "+91 90000 01102"})
    save(two, page, {"name": "Rooks"})
    assert "Team name “Rooks”" in save(three, page, {"name": "Queens"}, expect=409)
    assert entries(api, octa)[0]["name"] == "Rooks"
    save(three, page, {})

    [now] = entries(api, octa)
    assert (now["name"], now["players"][0]["phone"]) == ("Queens", "+919000001102")


def test_an_old_page_does_not_bring_back_a_player_who_was_replaced(service, api):
    octa = new_competition(api, entries=1)
    [entry], desk = octa["entries"], desk_of(service, octa)
    page = f"/manage/entries/{entry['id']}"
    desk.open(page)
    api.post(
        f"/entries/{entry['id']}/substitutions",
        {"leaving": entry["players"][0]["id"], "joining": {"name": "Om"}},
    )

    assert "“Om”" in save(desk, page, {"players.0.phone": "9000001102"}, expect=409)


def test_the_settings_of_an_event_notice_a_change_too(service, api):
    octa, owner = new_competition(api), signed_in(service)
    page = f"/manage/events/{octa['event']}/settings"
    owner.open(page)
    api.patch(f"/events/{octa['event']}", {"tables": 6, "paper": "Letter"})

    save(owner, page, {"venue": "Gym"})

    event = api.get(f"/events/{octa['event']}")
    assert (event["venue"], event["paper"], event["tables"]) == ("Gym", "Letter", 6)


def test_one_pair_cannot_enter_twice_and_a_namesake_waits_for_the_desk(service, api):
    octa, alone = new_competition(api), singles(api)
    apply(service, octa, ASHA, "Ravi Menon")
    apply(service, alone, "Ravi Menon")

    apply(service, octa, "Asha Kelkar", "Ravi Menon", name="Again", expect=409)
    apply(service, octa, {"name": "ravi menon", "phone": "9000001102"}, "Asha Kelkar", expect=409)
    assert apply(service, alone, "Ravi Menon")["status"] == "pending"


def test_every_public_page_of_a_cancelled_event_says_so(service, api):
    octa, visitor = new_competition(api, entries=1), service.visitor()
    pages = [
        "/",
        f"/e/{octa['event']}",
        f"/c/{octa['id']}",
        f"/c/{octa['id']}/enter",
        octa["entries"][0]["link"],
    ]
    assert not any("cancelled" in visitor.open(page) for page in pages[:4])

    api.post(f"/events/{octa['event']}/cancellation")

    assert all("This event is cancelled." in visitor.open(page) for page in pages[:4])


def test_passing_the_places_is_said(service, api):
    alone = singles(api, capacity=2)
    imported(api, alone, "Name\nAsha\nRavi")
    desk, adding = desk_of(service, alone), f"/manage/competitions/{alone['id']}/entries"
    assert "more entries" not in desk.open(adding)

    assert "more entries (4) than places (2)" in " ".join(preview(api, alone, "Name\nOm\nIra")["notes"])
    assert "more entries (3) than places (2)" in desk.submit(adding, {"players.0.name": "Lata"})


def test_an_applicant_is_declined_and_told_and_never_public(service, api):
    alone = singles(api, capacity=1, approval=True)
    first, second = apply(service, alone, "Buy Cheap Watches"), apply(service, alone, "Cheaper Watches")
    desk, visitor = desk_of(service, alone), service.visitor()
    assert entries(service.api(), alone) == []
    assert "Decline" in desk.open(f"/manage/entries/{first['id']}")

    desk.submit(f"/manage/entries/{first['id']}/status", {"status": "declined"})

    assert "declined your entry" in visitor.open(re.search("/team/.*", first["link"])[0])
    assert [one["status"] for one in entries(api, alone)] == ["declined", "pending"]
    assert "Watches" not in visitor.open(f"/c/{alone['id']}/teams")
    service.api().get(f"/entries/{second['id']}", expect=404)
    api.patch(f"/entries/{first['id']}", {"status": "accepted"})
    assert [one["id"] for one in entries(service.api(), alone)] == [first["id"]]


def test_a_team_withdraws_itself_until_it_is_drawn(service, api):
    alone = singles(api, capacity=2)
    asha, ravi, _om = (apply(service, alone, name) for name in ("Asha", "Ravi", "Om"))
    visitor, page = service.visitor(), re.search("/team/.*", asha["link"])[0]
    own = service.api(ravi["link"].rpartition("/")[2])
    own.post(f"/entries/{ravi['id']}/withdrawal", {"disqualified": True}, expect=403)
    own.post(f"/entries/{asha['id']}/withdrawal", expect=403)
    visitor.open(page)

    visitor.submit(f"{page}/withdrawal")

    assert [one["status"] for one in entries(api, alone)] == ["withdrawn", "accepted", "accepted"]
    draw(api, alone)
    own.post(f"/entries/{ravi['id']}/withdrawal", expect=403)


def test_a_newcomer_does_not_jump_the_waiting_list(service, api):
    alone = singles(api, capacity=3)
    asha, *_others = (apply(service, alone, name) for name in ("Asha", "Ravi", "Tejas", "Uma"))

    api.patch(f"/entries/{asha['id']}", {"status": "waiting"})
    apply(service, alone, "Farah")

    assert [one["name"] for one in entries(api, alone) if one["status"] == "waiting"] == ["Asha", "Farah"]


TYPED = {
    "lucja": "Łucja Wrona",
    "KS Oviya": "K.S. Oviya",
    "09000001202": "K.S. Oviya",
    "+91-9000001203": "Joel D’Cunha",
    "d'cunha": "Joel D’Cunha",
}


def with_awkward_names(api):
    alone = singles(api)
    imported(api, alone, "Name,Phone\nŁucja Wrona,\nK.S. Oviya,9000001202\nJoel D’Cunha,9000001203")
    return alone


def test_search_finds_what_people_type(service, api):
    alone = with_awkward_names(api)
    desk = desk_of(service, alone)

    for typed, name in TYPED.items():
        found = desk.open(f"/manage/events/{alone['event']}/check-in?q={typed.replace('+', '%2B')}")
        assert {one for one in TYPED.values() if one in found} == {name}
