"""The organizer's side: adding, changing and removing entries, and the people in them."""

import pytest

from tests.rigs.people import signed_in
from tests.rigs.service import both_databases, sqlite_only
from tests.rigs.stories import draw, enter, new_competition, new_event
from tourney.entries.names import distinct_names
from tourney.entries.search import find_entries
from tourney.entries.service import entries_of
from tourney.events.tables import Event

SINGLES = {"name": "Singles", "rules": "icf", "team_size": 1, "stages": [{"format": "knockout"}]}
SQUADS = SINGLES | {"team_size": 3, "stages": [{"format": "knockout", "tie": {}}]}


def add(api, competition, *players, expect=None, **details):
    people = [{"name": player} if isinstance(player, str) else player for player in players]
    return api.post(
        f"/competitions/{competition['id']}/entries", {"players": people, **details}, expect=expect
    )


def test_namesakes_both_exist_and_are_told_apart(service, api):
    singles = new_competition(api, **SINGLES)

    first, second = add(api, singles, "Kavin P"), add(api, singles, "Kavin P")
    others = [add(api, singles, name)["name"] for name in ("Madhu", "van der Merwe")]

    assert first["players"][0]["id"] != second["players"][0]["id"]
    assert (second["name"], second["shown_as"]) == ("Kavin P", "Kavin P (2)")
    assert others == ["Madhu", "van der Merwe"]
    with service.db.reading() as tx:
        names = distinct_names(entry.players[0] for entry in entries_of(tx, singles["id"]))
    assert list(names.values()) == ["Kavin P (1)", "Kavin P (2)", "Madhu", "van der Merwe"]


@both_databases
def test_a_team_is_found_by_any_of_its_words_and_a_whole_name_wins(service, api):
    octa = new_competition(api)
    add(api, octa, "Renée Lobo", {"name": "Ravi", "phone": "9000000101"}, name="Red Rooks")
    add(api, octa, "Ravindra Oak", "श्रीकृष्ण", name="100% Kings")
    api.patch(f"/entries/{add(api, octa, 'Ravi', 'Om', name='Unapproved')['id']}", {"status": "pending"})

    def found(text):
        with service.db.reading() as tx:
            return [entry.name for entry in find_entries(tx, tx.find(Event, octa["event"]), text)]

    assert found("rooks RENEE ravi") == found("ravi") == ["Red Rooks"]
    assert found("rav") == ["100% Kings", "Red Rooks"]
    assert found("%") == found("श्री") == ["100% Kings"]
    assert found("9000000101") == found("rooks oak") == found(" ") == []


def test_an_entry_has_the_right_number_of_players(api):
    event = new_event(api)
    octa, squads = new_competition(api, event), new_competition(api, event, **SQUADS)

    assert "has 2 players" in add(api, octa, "Om", expect=400)["detail"]
    assert "from 2 to" in add(api, squads, "Om", expect=400)["detail"]
    assert add(api, squads, "Asha", "Om", "Ira", "Tej")["status"] == "accepted"


def test_a_player_is_entered_once_in_each_competition(api):
    event = new_event(api)
    octa, singles, squads = (new_competition(api, event, **kind) for kind in ({}, SINGLES, SQUADS))
    asha = {"id": add(api, octa, "Asha", "Ravi", name="Rooks")["players"][0]["id"]}

    refused = add(api, octa, asha, "Om", expect=409)

    assert "Rooks" in refused["detail"] and refused["field"] == "players.0.id"
    assert "twice" in add(api, squads, asha, asha, expect=400)["detail"]
    assert add(api, squads, asha, "Om")["status"] == "accepted"
    assert add(api, singles, asha)["name"] == "Asha"


def test_an_entry_can_be_deleted_with_its_players_only_while_it_has_no_seat(api):
    octa = new_competition(api, entries=5)
    api.delete(f"/entries/{octa['entries'][4]['id']}")
    assert len(api.get("/players")["items"]) == 8

    draw(api, octa)

    assert "Withdraw" in api.delete(f"/entries/{octa['entries'][0]['id']}", expect=409)["detail"]
    api.delete(f"/entries/{enter(api, octa, 9)['id']}")  # A late entry has no seat yet.


def test_a_drawn_entrys_players_change_only_by_a_recorded_substitution(api):
    octa = new_competition(api, entries=4)
    team = octa["entries"][0]
    path, stays = f"/entries/{team['id']}", {"id": team["players"][0]["id"]}
    draw(api, octa)

    assert "substitution" in api.patch(path, {"players": [stays, {"name": "Om"}]}, expect=409)["detail"]
    api.post(f"{path}/substitutions", {"leaving": team["players"][1]["id"], "joining": {"name": "Om"}})

    assert api.get(path)["players"][1]["name"] == "Om"
    assert api.get(f"{path}/substitutions")["items"][0]["leaving"]["name"] == team["players"][1]["name"]


def test_duplicates_merge_unless_they_meet_in_one_competition(api):
    event = new_event(api)
    octa, singles = new_competition(api, event), new_competition(api, event, **SINGLES)
    asha, ravi = add(api, octa, "Asha Rao", "Ravi")["players"]
    alone = add(api, singles, {"name": "Asha R", "phone": "90000 00101"})

    api.post(f"/players/{asha['id']}/merge", {"duplicate": ravi["id"]}, expect=409)
    merged = api.post(f"/players/{asha['id']}/merge", {"duplicate": alone["players"][0]["id"]})

    assert merged["phone"] == "+919000000101"
    assert [player["name"] for player in api.get("/players", q="asha")["items"]] == ["Asha Rao"]
    api.patch(f"/players/{asha['id']}", {"name": "Asha Nair"})
    assert api.get(f"/entries/{alone['id']}")["shown_as"] == "Asha Nair"


def test_contact_details_go_with_a_players_last_event(api):
    spring, autumn = new_competition(api), new_competition(api, **SINGLES)
    phones = [{"name": "Asha", "phone": "9000000101"}, {"name": "Ravi", "phone": "9000000102"}]
    team = add(api, spring, *phones, answers={"Hostel": "B-12"})
    add(api, autumn, {"id": team["players"][0]["id"]})

    assert api.post(f"/events/{spring['event']}/erasure") == {"erased": 1, "kept": 1}
    after = api.get(f"/entries/{team['id']}")
    assert [player["phone"] for player in after["players"]] == ["+919000000101", ""]
    assert (after["name"], after["answers"]) == ("Asha & Ravi", {})
    api.post(f"/events/{autumn['event']}/erasure")
    assert api.get("/players", q="90000")["items"] == []


@sqlite_only
def test_only_the_events_own_desk_sees_contact_details(service, api):
    octa, elsewhere = new_competition(api), new_competition(api)
    team = add(api, octa, {"name": "Asha", "phone": "9000000101", "code": "24Z901"}, "Ravi")
    outsider = signed_in(service, "desk", {"id": elsewhere["event"]})

    for visitor in (service.visitor(), outsider):
        for path in (
            f"/c/{octa['id']}/teams",
            f"/api/v1/competitions/{octa['id']}/entries",
            f"/api/v1/entries/{team['id']}",
        ):
            assert "Asha" in visitor.open(path)
            assert not any(secret in visitor.page.text for secret in ("9000000101", "24Z901", "/team/"))
    assert "Asha" not in outsider.open(f"/c/{octa['id']}/teams?q=9000000101")
    outsider.open(f"/manage/competitions/{elsewhere['id']}/entries")
    assert "Asha" not in outsider.page.text


@pytest.fixture
def octa(api):
    return new_competition(api)


@pytest.fixture
def desk(service, octa):
    return signed_in(service, "desk", {"id": octa["event"]})


@pytest.fixture
def asha(api, octa):
    """She has entered the singles of the same event."""
    singles = new_competition(api, {"id": octa["event"]}, **SINGLES)
    return add(api, singles, {"name": "Asha", "phone": "9000000101"})["players"][0]


@pytest.fixture
def team(api, octa, asha):
    return add(api, octa, {"id": asha["id"]}, "Ravi")


@sqlite_only
def test_the_desk_is_offered_known_players_for_a_new_entry(api, octa, desk, asha):
    here = f"/manage/competitions/{octa['id']}/entries"
    desk.open(here)
    assert 'value="Asha · Singles"' in desk.page.text

    typed = {"name": "", "players.0.name": "Asha · Singles", "players.0.phone": "", "players.1.name": "Ravi"}
    assert "Added Asha & Ravi" in desk.submit(here, typed)

    [team] = api.get(f"/competitions/{octa['id']}/entries")["items"]
    assert team["players"][0] == asha


@sqlite_only
def test_the_desk_edits_an_entry_from_its_page(api, desk, team):
    page = f"/manage/entries/{team['id']}"
    desk.open(page)

    desk.submit(page, {"name": "Rooks", "players.0.name": "Asha", "players.1.name": "Ravi Nair"})

    now = api.get(f"/entries/{team['id']}")
    assert (now["name"], now["players"][1]["name"]) == ("Rooks", "Ravi Nair")


@sqlite_only
def test_a_new_team_link_ends_the_old_one(service, desk, team):
    desk.open(f"/manage/entries/{team['id']}")

    desk.submit(f"/manage/entries/{team['id']}/link")

    service.api(team["link"].rpartition("/")[2]).get(f"/entries/{team['id']}", expect=401)


@sqlite_only
def test_a_team_that_is_checked_in_is_counted_as_here(octa, desk, team):
    desk.open(f"/manage/entries/{team['id']}/check-in")

    desk.submit(f"/manage/entries/{team['id']}/check-in")

    assert "1 of 2 are here" in desk.open(f"/manage/events/{octa['event']}/check-in")


@sqlite_only
def test_deleting_from_the_list_spares_a_player_who_has_another_entry(api, octa, desk, asha, team):
    here = f"/manage/competitions/{octa['id']}/entries"
    desk.open(here)

    assert "Deleted 1 entry" in desk.submit(f"{here}/selection", {"entries": team["id"], "action": "delete"})
    assert api.get("/players")["items"] == [asha]


@sqlite_only
def test_two_entries_cannot_be_given_one_seed(service, api):
    octa = new_competition(api, entries=2)
    first, second = (f"seeds.{entry['id']}" for entry in octa["entries"])
    organizer, page = signed_in(service), f"/manage/competitions/{octa['id']}/seeds"

    organizer.open(page)
    assert "both seed 2" in organizer.submit(page, {first: "2", second: "2"}, expect=400)
    organizer.submit(page, {first: "", second: "1"})

    assert [entry["seed"] for entry in api.get(f"/competitions/{octa['id']}/entries")["items"]] == [None, 1]
